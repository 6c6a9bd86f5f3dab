package io.diflo.msgs.recording;

import io.diflo.msgs.error.BadInputException;
import io.diflo.msgs.recording.storage.Signature;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * A kind of log that diflo does not read, and how to make a table of it.
 *
 * @param extension by which such a file is noticed in a folder; empty if it is too common to tell
 */
record ForeignFormat(String name, Signature signature, String extension, String conversion) {
  private static final String PANDAS =
      "python3 -c \"import pandas; pandas.%s('FILE').to_csv('log.csv'%s)\"";
  private static final String MAVLOGDUMP =
      "pymavlink's mavlogdump.py --format csv --types ATT FILE > log/ATT.csv for each type that you want, and give diflo the folder log";
  private static final String SPREADSHEET = "Save As CSV in the spreadsheet program";
  private static final String MATLAB =
      "MATLAB's writetimetable, writetable or writematrix(data, 'log.csv')";

  private static final List<ForeignFormat> ALL =
      List.of(
          of(
              "a PX4 ULog",
              "ULog\u0001\u00125",
              ".ulg",
              "pyulog's ulog2csv -o log FILE, and give diflo the folder log with --time-unit us"),
          of("an ArduPilot DataFlash log", "\u00a3\u0095\u0080", ".bin", MAVLOGDUMP),
          of("an ArduPilot DataFlash log", "FMT, 128", "", MAVLOGDUMP),
          of("a Parquet file", "PAR1\u0015", ".parquet", PANDAS.formatted("read_parquet", "")),
          of("an Arrow file", "ARROW1\0", ".feather", PANDAS.formatted("read_feather", "")),
          of("an xlsx workbook, or another zip archive", "PK\u0003\u0004", ".xlsx", SPREADSHEET),
          of("an xls workbook", "\u00d0\u00cf\u0011\u00e0", ".xls", SPREADSHEET),
          of("a MAT file", "MATLAB 5.0 MAT", ".mat", MATLAB),
          of("a MAT file", "MATLAB 7.3 MAT", ".mat", MATLAB),
          of("an HDF5 file", "\u0089HDF", ".h5", "h5py and numpy.savetxt('log.csv', data)"),
          of(
              "a NumPy array",
              "\u0093NUMPY",
              ".npy",
              "numpy.savetxt('log.csv', numpy.load('FILE'))"));

  private static ForeignFormat of(String name, String start, String extension, String conversion) {
    return new ForeignFormat(name, new Signature(start), extension, conversion);
  }

  static Optional<ForeignFormat> startingWith(byte[] start) {
    return ALL.stream().filter(format -> format.signature.isStartOf(start)).findFirst();
  }

  static boolean hasExtension(Path file) {
    String name = file.getFileName().toString().toLowerCase(Locale.ROOT);
    return ALL.stream().anyMatch(f -> !f.extension.isEmpty() && name.endsWith(f.extension));
  }

  BadInputException refusal(Path file) {
    return new BadInputException(
        "%s is %s, which diflo does not read; convert it with %s"
            .formatted(file, name, conversion.replace("FILE", file.toString())));
  }
}
