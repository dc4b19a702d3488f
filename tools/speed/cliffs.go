package main

import (
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"
)

// A workload is a cliff if the checks cost more than these multiples of an unchecked run, plus these margins.
const (
	cliffTimeFactor, cliffSeconds = 8, 0.05
	cliffPeakFactor, cliffMiB     = 4, 32
)

const cliffNote = "a cliff"

func cliffsCommand() *cobra.Command {
	m := &measurement{runner: runner{runs: 2}, summary: countCliffs}
	m.measure = func(w workload) (row, error) { return measureCliff(&m.runner, w) }
	cmd := m.command("cliffs", "Compare processor time and peak memory on one thread, with every check and with none")
	cmd.PreRunE = func(*cobra.Command, []string) error {
		if !canReadPeaks() {
			return errors.New("reading peak memory needs GNU's time and timeout")
		}
		return nil
	}
	return cmd
}

func measureCliff(runner *runner, w workload) (r row, err error) {
	unchecked, err := runner.timeOclsim(w, "none", 1)
	if err != nil {
		return r, fmt.Errorf("with no checks: %w", err)
	}
	checked, err := runner.timeOclsim(w, "all", 1)
	switch {
	case errors.Is(err, errTooSlow):
		r.notes = []string{err.Error(), cliffNote}
	case err != nil:
		return r, err
	case isCliff(checked, unchecked):
		r.notes = []string{cliffNote}
	}
	r.cells = []cell{
		milliseconds("Every check", checked.cpuSeconds),
		milliseconds("No checks", unchecked.cpuSeconds),
		ratio("Ratio", "%.1fx", checked.cpuSeconds, unchecked.cpuSeconds),
		mebibytes("Peak", checked.peakMiB),
		mebibytes("With no checks", unchecked.peakMiB),
		ratio("Ratio", "%.1fx", checked.peakMiB, unchecked.peakMiB),
	}
	return r, nil
}

func isCliff(checked, unchecked cost) bool {
	tooSlow := checked.cpuSeconds > cliffTimeFactor*unchecked.cpuSeconds+cliffSeconds
	tooLarge := checked.peakMiB > cliffPeakFactor*unchecked.peakMiB+cliffMiB
	return tooSlow || tooLarge
}

func countCliffs(rows []row) string {
	cliffs := 0
	for _, r := range rows {
		if slices.Contains(r.notes, cliffNote) {
			cliffs++
		}
	}
	return fmt.Sprintf("Cliffs: %d of %d.", cliffs, len(rows))
}
