package io.diflo.console;

import java.io.PrintWriter;
import java.util.concurrent.Callable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** A command that prints its results, and returns its exit status. */
public abstract class PrintingCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;

  /** This command's name, options and place under {@code diflo}. */
  protected final CommandSpec spec() {
    return spec;
  }

  /** Where results go: standard output, unless the caller has redirected it. */
  public final PrintWriter out() {
    return spec.commandLine().getOut();
  }

  public final void print(String result) {
    out().println(result);
  }
}
