//go:build opencl

package main

import (
	"os"

	"github.com/oclsim/oclsim/internal/debug/repl"
	"github.com/oclsim/oclsim/internal/device"
	"github.com/oclsim/oclsim/internal/host/relay"
	"github.com/oclsim/oclsim/internal/report"
	"github.com/oclsim/oclsim/interp"
)

// hostDebugger is the debugger of oclsim exec -i.
type hostDebugger struct{ *repl.REPL }

// newDebugger returns the debugger, or nil if none is wanted.
func newDebugger(settings relay.Settings) device.Debugger {
	if !settings.Interactive {
		return nil
	}
	d := hostDebugger{repl.New(repl.ForHost())}
	d.CatchLaunch = true
	d.Wanted = report.Novelty(settings.Silenced())
	return d
}

func (d hostDebugger) Debug(m *interp.Machine) (device.Result, error) {
	_, _ = hostStdout{}.Write(nil) // so that what the host has printed comes first
	return d.REPL.Debug(m)
}

// quit ends the host, whose exit status is then no failure of its own.
func quit(recorder *relay.Recorder) {
	recorder.Remark(relay.Remarks{Gaps: []string{"the command was " + device.ErrQuit.Error()}, Quit: true})
	recorder.Flush()
	os.Exit(0)
}
