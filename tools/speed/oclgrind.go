package main

import (
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"

	"github.com/spf13/cobra"
)

// besideOclgrind times both simulators as whole processes, without their dumps. The time of oclsim is
// a median with a warm cache, and Oclgrind runs once. A further run of each gives the dumps.
type besideOclgrind struct {
	measurement
	oclgrind       string
	assembler      string // makes bitcode that Oclgrind reads
	onlyEveryCheck bool
}

func oclgrindCommand() *cobra.Command {
	b := new(besideOclgrind)
	b.measurement = measurement{runner: runner{runs: 5}, threads: 1, measure: b.compare}
	cmd := b.command("oclgrind", "Time whole processes beside Oclgrind's, with every check and with memory checks")
	flags := cmd.Flags()
	flags.StringVar(&b.oclgrind, "oclgrind", "oclgrind-kernel", "Oclgrind's `command`")
	flags.StringVar(&b.assembler, "llvm-as", "llvm-as-14", "the assembler `command` of Oclgrind's LLVM version, for workloads in IR")
	flags.BoolVar(&b.onlyEveryCheck, "every-check", false, "leave out the times with memory checks alone")
	return cmd
}

// A level is a set of checks that both simulators have.
type level struct {
	title, checks string
	oclgrindFlags []string
}

var (
	// Oclgrind sees races in correct locks and flags; printing them all is not what is being timed.
	everyCheck   = level{"Every check", "all", []string{"--data-races", "--uninitialized", "--max-errors", "1"}}
	memoryChecks = level{"Memory checks", "memory", nil}
)

func (b *besideOclgrind) compare(w workload) (r row, err error) {
	ourDump, err := b.oclsimDump(w, b.threads)
	if err != nil {
		return r, err
	}
	var dumped outcome
	peer, refusal := b.forOclgrind(w)
	if refusal == nil {
		dumped, refusal = b.runOclgrind(peer, memoryChecks)
	}
	if refusal != nil {
		r.note("Oclgrind cannot run it", refusal)
	} else if err := w.compareDumps(ourDump, dumped.stdout); err != nil {
		return r, fmt.Errorf("compared with Oclgrind: %w", err)
	}

	levels := []level{everyCheck}
	if !b.onlyEveryCheck {
		levels = append(levels, memoryChecks)
	}
	var peaks []cell
	for _, l := range levels {
		ours, err := b.timeOclsim(w, l.checks, b.threads)
		if err != nil {
			return r, err
		}
		var theirs outcome
		if refusal == nil {
			theirs, err = b.runOclgrind(peer.withDumpsUpTo(0), l)
		}
		if err != nil {
			r.note(l.title+" in Oclgrind", err)
		}
		r.cells = append(r.cells,
			milliseconds(l.title, ours.seconds),
			cell{title: "Oclgrind", format: "%.2f s", value: theirs.seconds},
			ratio("Speed-up", "%.0fx", theirs.seconds, ours.seconds))
		if l.checks == everyCheck.checks {
			peaks = []cell{mebibytes("Peak", ours.peakMiB), mebibytes("Oclgrind's peak", theirs.peakMiB)}
		}
	}
	r.cells = append(r.cells, peaks...)
	return r, nil
}

// forOclgrind returns the workload in a form that Oclgrind reads: OpenCL C, or bitcode for IR.
func (b *besideOclgrind) forOclgrind(w workload) (workload, error) {
	switch filepath.Ext(w.program) {
	case ".cl", ".bc":
		return w, nil
	case ".ll":
		text, err := filepath.Abs(w.program)
		if err != nil {
			return w, err
		}
		bitcode := filepath.Join(b.scratch, "program.bc")
		_, err = b.execute(w, b.assembler, text, "-o", bitcode)
		return w.withProgram(bitcode), err
	}
	return w, errors.New("it is not OpenCL")
}

var fatalError = regexp.MustCompile(`OCLGRIND FATAL ERROR.*\n(.*)`)

// runOclgrind returns an empty outcome for a run that fails. It looks for a fatal error's message,
// since Oclgrind exits with 0 after some.
func (b *besideOclgrind) runOclgrind(w workload, l level) (outcome, error) {
	file, err := w.write(b.scratch)
	if err != nil {
		return outcome{}, err
	}
	command := []string{b.oclgrind, "--num-threads", strconv.Itoa(b.threads), "--build-options", w.buildOptions}
	o, err := b.executeForPeak(w, slices.Concat(command, l.oclgrindFlags, []string{file})...)
	if fatal := fatalError.FindStringSubmatch(o.stderr); fatal != nil {
		err = errors.New(fatal[1])
	}
	if err != nil {
		return outcome{}, err
	}
	return o, nil
}
