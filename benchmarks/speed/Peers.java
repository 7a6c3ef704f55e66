import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;
import uk.ac.cam.ch.wwmm.chemicaltagger.ChemistryPOSTagger;
import uk.ac.cam.ch.wwmm.chemicaltagger.ChemistrySentenceParser;
import uk.ac.cam.ch.wwmm.oscar.Oscar;

/** Gives each line of a file to OSCAR4 ("oscar") or to ChemicalTagger ("tagger"). */
public class Peers {
  static void tag(String line) {
    ChemistrySentenceParser parser = new ChemistrySentenceParser(ChemistryPOSTagger.getDefaultInstance().runTaggers(line));
    parser.parseTags();
    parser.makeXMLDocument();
  }

  public static void main(String[] arguments) throws Exception {
    Consumer<String> peer = arguments[0].equals("oscar") ? new Oscar()::findNamedEntities : Peers::tag;
    int failures = 0;
    for (String line : Files.readAllLines(Path.of(arguments[1]))) {
      try {
        peer.accept(line);
      } catch (RuntimeException | StackOverflowError error) {
        failures++;
      }
    }
    System.exit(failures > 50 ? 1 : 0);  // a peer that fails on everything would look fast
  }
}
