<?xml version="1.0" encoding="UTF-8"?>
<article article-type="research-article">
  <front>
    <article-meta>
      <title-group><article-title>Acetylation of the three aminopyridines</article-title></title-group>
      <pub-date><year>2027</year></pub-date>
      <abstract><p>Acetic anhydride converts each aminopyridine into its acetamide. This paper is an example for chemlore: its values are typical of those in the literature, and are not new measurements.</p></abstract>
    </article-meta>
  </front>
  <body>
    <sec>
      <title>Results and discussion</title>
      <p>Acetic anhydride gave the amides <bold>2a</bold>–<bold>c</bold> at room temperature. Ethyl acetate did not react with 2-aminopyridine under the same conditions. Amide <bold>2a</bold> may form hydrogen-bonded dimers, which would explain why it melts lowest.</p>
    </sec>
    <sec>
      <title>Experimental</title>
      <sec>
        <title><italic>N</italic>-(Pyridin-2-yl)acetamide (<bold>2a</bold>)</title>
        <p>Acetic anhydride (1.13 mL, 12.0 mmol) was added to a solution of 2-aminopyridine (0.94 g, 10.0 mmol) and triethylamine (2.1 mL, 15 mmol) in dichloromethane (20 mL) at 0 °C. The mixture was stirred at room temperature for 3 h, washed with brine, dried over MgSO<sub>4</sub> and concentrated to give <bold>2a</bold> (1.16 g, 85%) as a white solid, mp 69–71 °C. <sup>1</sup>H NMR (400 MHz, CDCl<sub>3</sub>) δ 8.90 (br s, 1H, NH), 8.26 (d, <italic>J</italic> = 4.9 Hz, 1H), 8.22 (d, <italic>J</italic> = 8.4 Hz, 1H), 7.74–7.68 (m, 1H), 7.04 (dd, <italic>J</italic> = 7.3, 4.9 Hz, 1H), 2.20 (s, 3H, CH<sub>3</sub>). <sup>13</sup>C NMR (101 MHz, CDCl<sub>3</sub>) δ 168.9, 151.7, 147.5, 138.5, 119.7, 114.4, 24.6. HRMS (ESI) <italic>m/z</italic> [M + H]<sup>+</sup> calcd for C<sub>7</sub>H<sub>9</sub>N<sub>2</sub>O 137.0709, found 137.0711.</p>
      </sec>
      <sec>
        <title><italic>N</italic>-(Pyridin-3-yl)acetamide (<bold>2b</bold>)</title>
        <p>Prepared in the same way from 3-aminopyridine. White solid, yield 88%; mp 132–134 °C. <sup>1</sup>H NMR (400 MHz, DMSO-<italic>d</italic><sub>6</sub>) δ 10.14 (s, 1H, NH), 8.71 (d, <italic>J</italic> = 2.4 Hz, 1H), 8.23 (dd, <italic>J</italic> = 4.7, 1.4 Hz, 1H), 8.04–7.99 (m, 1H), 7.32 (dd, <italic>J</italic> = 8.3, 4.7 Hz, 1H), 2.07 (s, 3H).</p>
      </sec>
      <sec>
        <title><italic>N</italic>-(Pyridin-4-yl)acetamide (<bold>2c</bold>)</title>
        <p>Prepared in the same way from 4-aminopyridine. White solid, yield 79%; mp 148–150 °C. <sup>1</sup>H NMR (400 MHz, DMSO-<italic>d</italic><sub>6</sub>) δ 10.30 (s, 1H, NH), 8.40 (d, <italic>J</italic> = 6.2 Hz, 2H), 7.54 (d, <italic>J</italic> = 6.2 Hz, 2H), 2.09 (s, 3H).</p>
      </sec>
    </sec>
  </body>
</article>
