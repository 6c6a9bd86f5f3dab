package io.diflo.cli;

import io.diflo.console.PrintingCommand;
import io.diflo.msgs.error.BadInputException;
import io.diflo.msgs.recording.Recording;
import io.diflo.msgs.schema.InstalledTypes;
import java.util.List;
import picocli.CommandLine;

/** A command that can resolve the names of recordings, with the types of {@code --msg-path}. */
abstract class Subcommand extends PrintingCommand {
  static final String RECORDINGS =
      "A bag folder, bag file or CSV file, or a folder of them. RUN@10:95 takes seconds 10 to 95.";

  private final MsgPathOption msgPath = new MsgPathOption();

  /** Gives {@code --msg-path} to each of the command's subcommands that takes a RECORDING. */
  static CommandLine withMsgPath(CommandLine diflo) {
    for (CommandLine command : diflo.getSubcommands().values()) {
      if (command.getCommandSpec().positionalParameters().stream()
          .anyMatch(parameter -> parameter.paramLabel().equals("RECORDING"))) {
        command.addMixin("msgPath", command.<Subcommand>getCommand().msgPath);
      }
    }
    return diflo;
  }

  final List<Recording> recordings(List<String> names) {
    InstalledTypes types = msgPath.types();
    return names.stream().flatMap(name -> Recording.find(name, types).stream()).toList();
  }

  final Recording recording(String name) {
    List<Recording> found = recordings(List.of(name));
    if (found.size() > 1) {
      throw new BadInputException(name + " holds " + found.size() + " recordings; name one");
    }
    return found.get(0);
  }
}
