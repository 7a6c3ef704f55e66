<?xml version="1.0" encoding="UTF-8"?>
<article article-type="research-article">
  <front>
    <article-meta>
      <title-group><article-title>Two chalcones by Claisen–Schmidt condensation</article-title></title-group>
      <pub-date><year>2027</year></pub-date>
      <abstract><p>Acetophenone condenses with aromatic aldehydes in aqueous ethanol. This paper is an example for chemlore: its values are typical of those in the literature, and are not new measurements.</p></abstract>
    </article-meta>
  </front>
  <body>
    <sec>
      <title>Experimental</title>
      <sec>
        <title>General procedure</title>
        <p>Sodium hydroxide (0.50 g, 12.5 mmol) in water (5 mL) was added to acetophenone (1.20 g, 10.0 mmol) and the aldehyde (10.0 mmol) in ethanol (10 mL). The mixture was stirred at room temperature for 4 h and then cooled to 0 °C. The solid was filtered off, washed with water and recrystallised from ethanol.</p>
        <p><italic>(E)-1,3-Diphenylprop-2-en-1-one</italic> (<bold>3a</bold>). Pale yellow solid (1.77 g, 85%); mp 55–57 °C. <sup>1</sup>H NMR (400 MHz, CDCl<sub>3</sub>) δ 8.05–8.00 (m, 2H), 7.82 (d, <italic>J</italic> = 15.7 Hz, 1H), 7.68–7.40 (m, 9H). <sup>13</sup>C NMR (101 MHz, CDCl<sub>3</sub>) δ 190.5, 144.8, 138.2, 134.9, 132.8, 130.5, 129.0, 128.6, 128.5, 128.4, 122.1.</p>
        <p><italic>(E)-3-(4-Chlorophenyl)-1-phenylprop-2-en-1-one</italic> (<bold>3b</bold>). Pale yellow needles (2.16 g, 89%); mp 113–115 °C (ethanol). <sup>1</sup>H NMR (400 MHz, CDCl<sub>3</sub>) δ 8.04–7.99 (m, 2H), 7.76 (d, <italic>J</italic> = 15.7 Hz, 1H), 7.62–7.48 (m, 6H), 7.39 (d, <italic>J</italic> = 8.5 Hz, 2H). Anal. Calcd for C<sub>15</sub>H<sub>11</sub>ClO: C, 74.23; H, 4.57. Found: C, 74.10; H, 4.61.</p>
      </sec>
    </sec>
  </body>
</article>
