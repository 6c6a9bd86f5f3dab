package io.diflo.cli;

import io.diflo.bench.command.BenchCommand;
import io.diflo.console.Text;
import io.diflo.msgs.error.BadInputException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Locale;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** The {@code diflo} command. Results go to standard output, and all else to standard error. */
@Command(
    name = "diflo",
    description = "Predicts a robot's next states, and stops it where its model has never been.",
    footer = "%nExample:%n  diflo demo",
    mixinStandardHelpOptions = true,
    versionProvider = Diflo.Version.class,
    scope = ScopeType.INHERIT)
public final class Diflo {
  /** The exit status for a stop that was not wanted, or a demo that went wrong. */
  static final int STOPPED = 1;

  /** The exit status for bad input, as picocli has it for bad arguments. */
  static final int BAD_INPUT = 2;

  private static final int BUG = 70;

  private static final List<Class<?>> COMMANDS =
      List.of(
          DemoCommand.class,
          InfoCommand.class,
          EchoCommand.class,
          InitCommand.class,
          TrainCommand.class,
          CalibrateCommand.class,
          EvaluateCommand.class,
          ReplayCommand.class,
          RunCommand.class,
          StatusCommand.class,
          ResetCommand.class,
          OverrideCommand.class,
          PlayCommand.class,
          RecordCommand.class,
          SimCommand.class,
          WatchCommand.class,
          DoctorCommand.class,
          BenchCommand.class,
          CompletionCommand.class);

  private Diflo() {}

  public static void main(String[] args) {
    Locale.setDefault(Locale.ROOT);
    StandardStreams.keepLogPrintable();
    if (args.length > 0 && args[0].equals("run")) {
      StandardStreams.timestampLog();
    }
    int status;
    try {
      status = commandLine(args).execute(args);
    } catch (OutOfMemoryError e) {
      System.err.println("diflo: out of memory; give it more, as in DIFLO_JAVA_OPTS=-Xmx8g");
      status = BAD_INPUT;
    }
    if (StandardStreams.isOutputLost()) {
      System.err.println("diflo: cannot write to standard output: is the disk full?");
      status = BAD_INPUT;
    }
    System.exit(status);
  }

  /** Knows the command that {@code args} name, or else all. Reading them all delays a start. */
  static CommandLine commandLine(String... args) {
    List<Class<?>> named =
        COMMANDS.stream()
            .filter(
                type -> args.length > 0 && type.getAnnotation(Command.class).name().equals(args[0]))
            .toList();
    CommandLine diflo = new CommandLine(new Diflo());
    (named.isEmpty() ? COMMANDS : named).forEach(diflo::addSubcommand);
    return Subcommand.withRecordingOptions(diflo)
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setExpandAtFiles(false)
        .setParameterExceptionHandler(Diflo::misused)
        .setExecutionExceptionHandler(Diflo::failed);
  }

  private static int misused(ParameterException e, String[] args) {
    CommandLine command = e.getCommandLine();
    if (args.length == 0) {
      command.usage(command.getErr());
      return BAD_INPUT;
    }
    List<String> similar =
        e instanceof UnmatchedArgumentException unmatched ? unmatched.getSuggestions() : List.of();
    String hint =
        similar.isEmpty()
            ? "see '" + command.getCommandSpec().qualifiedName() + " --help'"
            : "did you mean " + similar.get(0) + "?";
    return refuse(command, e.getMessage() + "; " + hint);
  }

  private static int failed(Exception e, CommandLine command, ParseResult parsed) {
    if (e instanceof BadInputException) {
      return refuse(command, String.valueOf(e.getMessage()));
    }
    if (e instanceof UncheckedIOException) {
      return refuse(command, String.valueOf(e.getCause()));
    }
    command.getErr().println("diflo: this is a bug in diflo; please report what follows");
    e.printStackTrace(command.getErr());
    return BUG;
  }

  private static int refuse(CommandLine command, String reason) {
    command.getErr().println("diflo: " + Text.printable(reason));
    return BAD_INPUT;
  }

  /** The version that the build wrote into the jar. */
  static final class Version implements CommandLine.IVersionProvider {
    @Override
    public String[] getVersion() {
      return new String[] {"diflo " + Diflo.class.getPackage().getImplementationVersion()};
    }
  }
}
