package io.diflo.paper.weather;

import io.diflo.msgs.error.BadInputException;
import io.diflo.paper.image.Image;
import io.jhdf.HdfFile;
import io.jhdf.api.Attribute;
import io.jhdf.api.Dataset;
import java.lang.reflect.Array;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * ERA5's two-metre temperature, from the NetCDF-4 files of the Climate Data Store.
 *
 * @param kelvins each map, resized to a square, under its time in seconds since 1970
 */
record Era5(Area area, NavigableMap<Long, float[]> kelvins) {
  private static final long VALUES_PER_READ = 1 << 25;
  private static final Pattern TIME_UNITS =
      Pattern.compile(
          "(seconds|hours|days) since (\\d{4}-\\d\\d-\\d\\d)([ T]00:00(:00(\\.0+)?)?)?");

  /** What the maps cover, from their first cell to their last, in degrees. */
  record Area(double top, double bottom, double left, double right) {
    boolean isGlobal() {
      return Math.abs(top - bottom) > 170 && Math.abs(right - left) > 350;
    }
  }

  /** Reads files that cover one area, such as one for each year. */
  static Era5 read(List<Path> files, int side) {
    List<Era5> parts = files.stream().map(file -> read(file, side)).toList();
    Era5 whole = new Era5(parts.get(0).area, new TreeMap<>());
    for (int i = 0; i < parts.size(); i++) {
      if (!parts.get(i).area.equals(whole.area)) {
        throw new BadInputException(files.get(i) + " covers another area than " + files.get(0));
      }
      whole.kelvins.putAll(parts.get(i).kelvins);
    }
    return whole;
  }

  private static Era5 read(Path file, int side) {
    if (!Files.isRegularFile(file)) {
      throw new BadInputException("there is no file " + file);
    }
    try (HdfFile hdf = new HdfFile(file)) {
      double[] latitudes = numbers(variable(hdf, "latitude").getDataFlat());
      double[] longitudes = numbers(variable(hdf, "longitude").getDataFlat());
      var area =
          new Area(
              latitudes[0],
              latitudes[latitudes.length - 1],
              longitudes[0],
              longitudes[longitudes.length - 1]);
      return new Era5(
          area, maps(variable(hdf, "t2m"), seconds(variable(hdf, "valid_time", "time")), side));
    } catch (BadInputException e) {
      throw new BadInputException(file + " " + e.getMessage(), e);
    } catch (RuntimeException e) { // jHDF meets damage with exceptions of many kinds.
      throw new BadInputException(
          file
              + " is not a whole NetCDF-4 file. Unpack a zip, and convert NetCDF-3 with 'nccopy -k nc4'",
          e);
    }
  }

  private static NavigableMap<Long, float[]> maps(Dataset t2m, long[] seconds, int side) {
    int[] shape = t2m.getDimensions();
    if (shape.length != 3
        || shape[0] != seconds.length
        || (long) shape[1] * shape[2] > VALUES_PER_READ) {
      throw new BadInputException(
          "has a t2m of shape %s, where time × latitude × longitude is wanted, with up to %d cells a map"
              .formatted(Arrays.toString(shape), VALUES_PER_READ));
    }
    var packing = Packing.of(t2m);
    int block = (int) (VALUES_PER_READ / shape[1] / shape[2]);
    NavigableMap<Long, float[]> maps = new TreeMap<>();
    for (int first = 0; first < seconds.length; first += block) {
      int count = Math.min(block, seconds.length - first);
      var slab =
          (Object[]) t2m.getData(new long[] {first, 0, 0}, new int[] {count, shape[1], shape[2]});
      for (int i = 0; i < count; i++) {
        maps.put(seconds[first + i], packing.unpack((Object[]) slab[i]).resized(side).values());
      }
    }
    return maps;
  }

  /** Older files hold 16-bit integers, with a scale and an offset to kelvins. */
  private record Packing(double scale, double offset, double missing) {
    static Packing of(Dataset variable) {
      return new Packing(
          attribute(variable, "scale_factor", 1),
          attribute(variable, "add_offset", 0),
          attribute(variable, "_FillValue", Double.NaN));
    }

    Image unpack(Object[] rows) {
      int width = Array.getLength(rows[0]);
      float[] kelvins = new float[rows.length * width];
      for (int i = 0; i < kelvins.length; i++) {
        double stored = Array.getDouble(rows[i / width], i % width);
        if (stored == missing || !Double.isFinite(stored)) {
          throw new BadInputException("has gaps in its maps, as ERA5-Land has over the sea");
        }
        kelvins[i] = (float) (stored * scale + offset);
      }
      return new Image(width, rows.length, 1, kelvins);
    }

    private static double attribute(Dataset variable, String name, double otherwise) {
      Attribute attribute = variable.getAttribute(name);
      return attribute == null ? otherwise : numbers(attribute.getData())[0];
    }
  }

  private static long[] seconds(Dataset time) {
    String units = Optional.ofNullable(time.getAttribute("units")).map(Era5::text).orElse("");
    Matcher parts = TIME_UNITS.matcher(units);
    if (!parts.matches()) {
      throw new BadInputException(
          "counts time in '" + units + "', and not in seconds, hours or days since a date");
    }
    long origin = LocalDate.parse(parts.group(2)).atStartOfDay().toEpochSecond(ZoneOffset.UTC);
    long unit =
        ChronoUnit.valueOf(parts.group(1).toUpperCase(Locale.ROOT)).getDuration().toSeconds();
    return Arrays.stream(numbers(time.getDataFlat()))
        .mapToLong(t -> origin + Math.round(t * unit))
        .toArray();
  }

  private static Dataset variable(HdfFile hdf, String... names) {
    for (String name : names) {
      if (hdf.getChildren().get(name) instanceof Dataset dataset && !dataset.isEmpty()) {
        return dataset;
      }
    }
    throw new BadInputException("has no variable " + String.join(" or ", names));
  }

  /** NetCDF has two types for text, and one of them is a list. */
  private static String text(Attribute attribute) {
    return attribute.getData() instanceof String[] parts
        ? String.join("", parts)
        : String.valueOf(attribute.getData());
  }

  private static double[] numbers(Object data) {
    return data instanceof Number one
        ? new double[] {one.doubleValue()}
        : IntStream.range(0, Array.getLength(data))
            .mapToDouble(i -> Array.getDouble(data, i))
            .toArray();
  }
}
