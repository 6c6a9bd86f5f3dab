package io.diflo.paper.image;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.diflo.msgs.error.BadInputException;
import io.diflo.msgs.file.AtomicWrite;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** A grid of captioned square panels. It is saved as SVG, so that no fonts need be installed. */
public final class SvgGrid {
  private static final int GAP = 10;
  private static final int LINE = 20;
  private static final float MAX_COORDINATE = 100;

  private final String title;
  private final int columns;
  private final int panelSize;
  private final List<String> panels = new ArrayList<>();

  /** The title and the captions are not escaped, so they must not hold user input. */
  public SvgGrid(String title, int columns, int panelSize) {
    this.title = title;
    this.columns = columns;
    this.panelSize = panelSize;
  }

  public void add(String caption, Image image) {
    add(caption, 1, raster(image));
  }

  /** A panel that shows {@code drawing} from −{@code reach} to {@code reach} on both axes. */
  public void add(String caption, double reach, String drawing) {
    int left = GAP + (panels.size() % columns) * (panelSize + GAP);
    int top = top(panels.size() / columns);
    panels.add(
        format(
            """
            <text x="%1$d" y="%2$d">%4$s</text>
            <svg x="%1$d" y="%3$d" width="%5$d" height="%5$d" viewBox="-%6$s -%6$s %7$s %7$s">%8$s</svg>
            <rect x="%1$d" y="%3$d" width="%5$d" height="%5$d" fill="none" stroke="#999"/>
            """,
            left, top - 5, top, caption, panelSize, reach, 2 * reach, drawing));
  }

  /** An image over [−1, 1]². */
  private static String raster(Image image) {
    return format(
        "<image x=\"-1\" y=\"-1\" width=\"2\" height=\"2\" style=\"image-rendering:pixelated\""
            + " href=\"data:image/png;base64,%s\"/>",
        Base64.getEncoder().encodeToString(image.png()));
  }

  /** A line through points (x, y), with y upwards. Two equal points make a dot. */
  public static String line(List<float[]> points, String colour, double width) {
    return format(
        "<polyline points=\"%s\" fill=\"none\" stroke=\"%s\" stroke-width=\"%s\" stroke-linecap=\"round\"/>",
        points.stream()
            .map(p -> format("%.3f,%.3f", clipped(p[0]), clipped(-p[1])))
            .collect(Collectors.joining(" ")),
        colour,
        width);
  }

  public void save(Path file) {
    String svg =
        format(
            """
            <svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" font-family="sans-serif" font-size="13">
            <rect width="100%%" height="100%%" fill="white"/>
            <text x="%d" y="%d" font-weight="bold">%s</text>
            %s</svg>
            """,
            GAP + columns * (panelSize + GAP),
            top((panels.size() + columns - 1) / columns) - LINE,
            GAP,
            LINE,
            title,
            String.join("", panels));
    try {
      AtomicWrite.replace(file, svg.getBytes(UTF_8));
    } catch (IOException e) {
      throw new BadInputException("cannot write " + file + ": " + e, e);
    }
  }

  /** A diverging path can reach 10¹⁴, and a line that long hangs a viewer. */
  private static float clipped(float coordinate) {
    return Math.max(-MAX_COORDINATE, Math.min(MAX_COORDINATE, coordinate));
  }

  private int top(int row) {
    return GAP + 2 * LINE + row * (panelSize + GAP + LINE);
  }

  @SuppressWarnings("AnnotateFormatMethod")
  private static String format(String template, Object... values) {
    return String.format(Locale.ROOT, template, values);
  }
}
