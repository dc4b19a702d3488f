package cc

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"strings"

	"github.com/oclsim/oclsim/internal/base/usertext"
	"github.com/oclsim/oclsim/internal/front/clang"
)

// tools starts other programs, and shows their command lines on request.
type tools struct {
	stdin           io.Reader
	stdout, stderr  io.Writer
	verbose, dryRun bool
}

func (t tools) say(text string) {
	_, _ = io.WriteString(t.stderr, text) // there is nowhere left to report a failure
}

// trace shows a line of verbose output, in the form that build tools look for in nvcc's.
func (t tools) trace(line string) {
	if t.verbose {
		t.say("#$ " + line + "\n")
	}
}

func (t tools) command(ctx context.Context, words []string) *exec.Cmd {
	t.trace(usertext.ShellLine(words...))
	return exec.CommandContext(ctx, words[0], words[1:]...)
}

// finish runs a command to its end.
func (t tools) finish(cmd *exec.Cmd) error {
	if t.dryRun {
		return nil
	}
	return statusOf(cmd, cmd.Run())
}

// statusOf turns the error of a command that ended by itself into a Status.
func statusOf(cmd *exec.Cmd, err error) error {
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && exit.Exited() {
		return Status(exit.ExitCode())
	}
	if err != nil {
		return fmt.Errorf("cannot run %s: %w", cmd.Args[0], err)
	}
	return nil
}

// show runs a command whose output is the user's.
func (t tools) show(ctx context.Context, words []string) error {
	cmd := t.command(ctx, words)
	cmd.Stdin = t.stdin
	cmd.Stdout, cmd.Stderr = t.stdout, t.stderr
	return t.finish(cmd)
}

// showCompiler is show for a compiler, which may turn out to miss CCCL.
func (t tools) showCompiler(ctx context.Context, words []string) error {
	var log strings.Builder
	logged := t
	logged.stderr = io.MultiWriter(t.stderr, &log)
	err := logged.show(ctx, words)
	if err != nil {
		t.say(clang.Advice(log.String()))
	}
	return err
}
