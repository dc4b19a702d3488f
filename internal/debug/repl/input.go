package repl

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"golang.org/x/term"

	"github.com/oclsim/oclsim/internal/report"
)

const (
	maxLine    = 64 << 10
	maxHistory = 1 << 20 // bytes
)

type input interface {
	read() (string, error)
	interactive() bool
}

func isTerminal(r io.Reader) bool {
	file, ok := r.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

func (r *REPL) newInput() input {
	o := r.options
	standard := o.Input == os.Stdin && o.Output == os.Stdout
	if standard && isTerminal(o.Input) && report.IsTerminal(o.Output) {
		if e, err := newEditor(r.complete); err == nil {
			return e
		}
	}
	lines := bufio.NewScanner(byteReader{o.Input})
	lines.Buffer(nil, maxLine)
	return &plain{repl: r, lines: lines, terminal: isTerminal(o.Input)}
}

// ForHost returns the options of a REPL inside another program, whose standard input may be its own
// data. Commands come from the terminal if there is one, and otherwise from standard input.
func ForHost() Options {
	if !isTerminal(os.Stdin) || !report.IsTerminal(os.Stdout) {
		if terminal, err := os.OpenFile("/dev/tty", os.O_RDWR, 0); err == nil {
			return Options{Input: terminal, Output: terminal}
		}
	}
	return Options{Input: os.Stdin, Output: os.Stdout}
}

// byteReader reads no further than it must, since what follows the commands may be a host program's input.
type byteReader struct{ io.Reader }

func (r byteReader) Read(p []byte) (int, error) { return r.Reader.Read(p[:min(len(p), 1)]) }

// plain reads lines with no editing.
type plain struct {
	repl     *REPL
	lines    *bufio.Scanner
	terminal bool
}

func (p *plain) interactive() bool { return p.terminal }

func (p *plain) read() (string, error) {
	if p.terminal {
		p.repl.write(prompt)
	}
	if !p.lines.Scan() {
		if errors.Is(p.lines.Err(), bufio.ErrTooLong) {
			return "", fmt.Errorf("the line is longer than the limit of %d KiB", maxLine>>10)
		}
		return "", cmp.Or(p.lines.Err(), io.EOF)
	}
	line := strings.TrimPrefix(p.lines.Text(), "\uFEFF")
	if p.repl.options.Echo && !p.terminal && strings.TrimSpace(line) != "" {
		p.repl.say("%s%s", prompt, line)
	}
	return line, nil
}
