package io.diflo.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Checks the relative links of the manual, with anchors as GitHub derives them from headings. */
class DocLinksTest {
  private static final Pattern LINK = Pattern.compile("]\\(([^)\\s]+)\\)");
  private static final Pattern HEADING = Pattern.compile("(?m)^#+ (.+)$");
  private static final Pattern CODE_BLOCK = Pattern.compile("(?ms)^```.*?^```");

  @Test
  void everyLinkLeadsToAFileAndAHeading() throws IOException {
    List<String> broken = new ArrayList<>(brokenLinks(Path.of("../README.md")));
    try (Stream<Path> files = Files.walk(Path.of("../docs"))) {
      for (Path page : files.filter(file -> file.toString().endsWith(".md")).toList()) {
        broken.addAll(brokenLinks(page));
      }
    }
    assertThat(broken).isEmpty();
  }

  @Test
  void aMissingFileOrHeadingIsFound(@TempDir Path folder) throws IOException {
    Path page =
        Files.writeString(
            folder.resolve("a.md"),
            """
            ## `--out F.mcap`
            [1](#--out-fmcap) [2](a.md#comment) [3](b.md) [4](https://example.org/c.md)
            ```sh
            # comment
            ```
            """);
    assertThat(brokenLinks(page)).containsExactly(page + ": a.md#comment", page + ": b.md");
  }

  private static List<String> brokenLinks(Path page) throws IOException {
    List<String> broken = new ArrayList<>();
    for (URI link : matches(LINK, page).map(URI::create).toList()) {
      if (!link.isAbsolute() && !resolves(link, page)) {
        broken.add(page + ": " + link);
      }
    }
    return broken;
  }

  private static boolean resolves(URI link, Path page) throws IOException {
    Path target = link.getPath().isEmpty() ? page : page.resolveSibling(link.getPath());
    return Files.exists(target)
        && (link.getFragment() == null
            || matches(HEADING, target)
                .map(DocLinksTest::anchor)
                .anyMatch(link.getFragment()::equals));
  }

  private static String anchor(String heading) {
    return heading.toLowerCase(Locale.ROOT).replaceAll("[^\\p{L}\\p{N}_ -]", "").replace(' ', '-');
  }

  /** The first group of each match outside the page's code blocks. */
  private static Stream<String> matches(Pattern pattern, Path page) throws IOException {
    String prose = CODE_BLOCK.matcher(Files.readString(page)).replaceAll("");
    return pattern.matcher(prose).results().map(match -> match.group(1));
  }
}
