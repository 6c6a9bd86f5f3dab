package io.diflo.cli;

import io.diflo.console.MsgPathOption;
import io.diflo.console.PrintingCommand;
import io.diflo.msgs.recording.Recording;
import io.diflo.msgs.recording.table.TableOptions;
import io.diflo.msgs.schema.InstalledTypes;
import java.util.List;
import picocli.CommandLine;

/** A command that can resolve the names of recordings, with the options for reading them. */
abstract class Subcommand extends PrintingCommand {
  static final String RECORDINGS =
      "A bag folder, bag file or CSV file, or a folder of them. RUN@10:95 takes seconds 10 to 95.";

  private final MsgPathOption msgPath = new MsgPathOption();
  private final TableTimeOptions tableTime = new TableTimeOptions();
  private final RemapOptions remap = new RemapOptions();

  /** Gives those options to each of the command's subcommands that takes a RECORDING. */
  static CommandLine withRecordingOptions(CommandLine diflo) {
    for (CommandLine command : diflo.getSubcommands().values()) {
      if (command.getCommandSpec().positionalParameters().stream()
          .anyMatch(parameter -> parameter.paramLabel().equals("RECORDING"))) {
        command.addMixin("msgPath", command.<Subcommand>getCommand().msgPath);
        command.addMixin("remap", command.<Subcommand>getCommand().remap);
        command.<Subcommand>getCommand().tableTime.addTo(command);
      }
    }
    return diflo;
  }

  final TableOptions tableOptions() {
    return tableTime.get();
  }

  final List<Recording> recordings(List<String> names) {
    return recordings(names, TableOptions.NONE);
  }

  /** The command line wins over what {@code configured} says. */
  final List<Recording> recordings(List<String> names, TableOptions configured) {
    return recordings(names, configured, Recording.Faults.THROW);
  }

  final List<Recording> recordings(
      List<String> names, TableOptions configured, Recording.Faults faults) {
    InstalledTypes types = msgPath.types();
    TableOptions tables = tableOptions().or(configured);
    return names.stream()
        .flatMap(name -> Recording.find(name, types, tables, faults).stream())
        .flatMap(remap.get())
        .toList();
  }

  /** Those of a name that a model has stored, which holds its own remapping. */
  final List<Recording> storedRecordings(String name) {
    return Recording.find(name, msgPath.types(), tableOptions());
  }

  final Recording recording(String name) {
    return Recording.only(name, recordings(List.of(name)));
  }
}
