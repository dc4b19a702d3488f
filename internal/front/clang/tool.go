package clang

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"
)

// tool is an external program.
type tool struct {
	path     string
	identity string // resolved path, size and time: asking for a version would take 20 ms
}

// run runs the tool on behalf of the input called name, and returns its output and its diagnostics,
// in which paths replaces those of scratch files.
func (t tool) run(ctx context.Context, name string, args []string, paths *strings.Replacer) (string, string, error) {
	var stdout, stderr strings.Builder
	cmd := exec.CommandContext(ctx, t.path, args...)
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	cmd.WaitDelay = time.Second // a wrapper script's children may outlive it
	err := cmd.Run()
	log := paths.Replace(stderr.String())
	var exit *exec.ExitError
	switch {
	case ctx.Err() != nil:
		err = ctx.Err()
	case err == nil && stdout.Len() > 0:
	case err == nil:
		err = fmt.Errorf("cannot compile %s: %s produced nothing", name, t.path)
	case errors.As(err, &exit) && exit.Exited() && log != "":
		err = &CompileError{Name: name, Log: log}
	default:
		err = fmt.Errorf("cannot compile %s: %s did not finish: %w", name, t.path, err)
	}
	return stdout.String(), log, err
}

// filter runs the tool, through the cache, on an input that alone decides the output.
func (t tool) filter(ctx context.Context, name string, input []byte, args []string) (Output, error) {
	k := newKey("filter", t.identity)
	k.add(args...)
	k.addBytes(input)
	if out, ok := lookUp(k.sum()); ok {
		return out, nil
	}
	scratch, err := os.MkdirTemp("", "oclsim-") // llvm-spirv cannot read its standard input
	if err == nil {
		defer os.RemoveAll(scratch) //nolint:errcheck // nothing depends on it
		err = writeUnder(scratch, "input", input)
	}
	if err != nil {
		return Output{}, fmt.Errorf("cannot read %s: %w", name, err)
	}
	file := filepath.Join(scratch, "input")
	text, log, err := t.run(ctx, name, append(args, file), strings.NewReplacer(file, name))
	if err != nil {
		return Output{Log: log}, err
	}
	out := Output{IR: text, Log: log}
	store(k.sum(), nil, out)
	return out, nil
}
