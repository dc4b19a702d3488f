package cli

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"syscall"

	"github.com/oclsim/oclsim/internal/host/relay"
)

const driverName = "liboclsim.so"

// findDriver returns the path of the OpenCL driver: the one that OCLSIM_DRIVER names, or else the
// one beside this program or in the lib folder of its prefix.
func findDriver() (string, error) {
	if path := os.Getenv("OCLSIM_DRIVER"); path != "" {
		if _, err := os.Stat(path); err != nil {
			return "", fmt.Errorf("OCLSIM_DRIVER: %w", err)
		}
		return filepath.Abs(path)
	}
	self, err := os.Executable()
	if err == nil {
		self, err = filepath.EvalSymlinks(self)
	}
	if err != nil {
		return "", fmt.Errorf("cannot find the OpenCL driver: %w", err)
	}
	beside := filepath.Join(filepath.Dir(self), driverName)
	for _, path := range []string{beside, filepath.Join(filepath.Dir(self), "..", "lib", "oclsim", driverName)} {
		if _, err := os.Stat(path); err == nil {
			return path, nil
		}
	}
	return "", fmt.Errorf("the OpenCL driver is missing; in oclsim's source, run: "+
		"go build -tags opencl -buildmode=c-shared -o %q ./cmd/liboclsim", beside)
}

// driverEnvironment returns an environment in which OpenCL loaders find only the given driver.
// It uses the settings' folder for the list of vendors.
func driverEnvironment(driver string, settings relay.Settings) (environment []string, err error) {
	settings.Folder, err = filepath.Abs(settings.Folder)
	if err != nil {
		return nil, err
	}
	if err := os.WriteFile(filepath.Join(settings.Folder, "oclsim.icd"), []byte(driver+"\n"), 0o666); err != nil {
		return nil, err
	}
	variable, err := settings.Variable()
	return append(os.Environ(), variable, "OCL_ICD_VENDORS="+settings.Folder+string(filepath.Separator),
		"OCL_ICD_FILENAMES=", "OCL_ICD_DEFAULT_PLATFORM=0"), err
}

// An ending is how a command ended. After a signal, status is what a shell would give.
type ending struct {
	status int
	signal string
}

// runChild runs a command to its end, and passes signals on to it.
func (a *app) runChild(command, environment []string) (ending, error) {
	child := exec.Command(command[0], command[1:]...)
	if errors.Is(child.Err, exec.ErrDot) { // the user's own PATH has the working folder
		child.Err = nil
	}
	child.Env = environment
	child.Stdin = a.stdin
	child.Stdout, child.Stderr = a.stdout, a.stderr
	signals := make(chan os.Signal, 8)
	for _, s := range forwardedSignals() {
		if !signal.Ignored(s) { // as under nohup: the command inherits that
			signal.Notify(signals, s)
		}
	}
	defer signal.Stop(signals)
	if err := child.Start(); err != nil {
		if cause := errors.Unwrap(err); cause != nil {
			err = cause
		}
		return ending{}, fmt.Errorf("cannot run %s: %w", command[0], err)
	}
	ended := make(chan error, 1)
	go func() { ended <- child.Wait() }()
	for {
		select {
		case s := <-signals:
			if !sentByTerminal(s) {
				_ = child.Process.Signal(s) // it may just have ended
			}
		case err := <-ended:
			if child.ProcessState == nil {
				return ending{}, err
			}
			return endingOf(child.ProcessState), nil
		}
	}
}

func endingOf(state *os.ProcessState) ending {
	const shellSignalBase = 128
	if status, ok := state.Sys().(syscall.WaitStatus); ok && status.Signaled() {
		return ending{shellSignalBase + int(status.Signal()), fmt.Sprintf("signal %d (%[1]v)", status.Signal())}
	}
	return ending{status: state.ExitCode()}
}
