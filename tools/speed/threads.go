package main

import (
	"fmt"

	"github.com/spf13/cobra"
)

func threadsCommand() *cobra.Command {
	m := &measurement{runner: runner{runs: 3}, threads: everyCore}
	m.measure = func(w workload) (row, error) { return measureThreads(&m.runner, w, m.threads) }
	return m.command("threads", "Time whole processes on several threads against one, with every check")
}

func measureThreads(runner *runner, w workload, threads int) (r row, err error) {
	if err := compareThreads(runner, w.withDumpsUpTo(smallDump), threads); err != nil {
		return r, err
	}
	one, err := runner.timeOclsim(w, "all", 1)
	if err != nil {
		return r, err
	}
	many, err := runner.timeOclsim(w, "all", threads)
	if err != nil {
		return r, err
	}
	r.cells = []cell{
		milliseconds("One thread", one.seconds),
		milliseconds(fmt.Sprint(threads, " threads"), many.seconds),
		ratio("Speed-up", "%.2fx", one.seconds, many.seconds),
		mebibytes("Peak on one", one.peakMiB),
		mebibytes(fmt.Sprint("Peak on ", threads), many.peakMiB),
	}
	return r, nil
}

// compareThreads wants the same dumps from one thread and from several.
func compareThreads(runner *runner, w workload, threads int) error {
	if !dumpWord.MatchString(w.text) {
		return nil
	}
	one, err := runner.oclsimDump(w, 1)
	if err != nil {
		return err
	}
	many, err := runner.oclsimDump(w, threads)
	if err == nil && one != many {
		err = fmt.Errorf("its dumps on %d threads differ from those on one", threads)
	}
	return err
}
