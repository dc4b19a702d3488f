package cli

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"runtime"
	"syscall"
	"time"

	"github.com/oclsim/oclsim/internal/host/relay"
	"github.com/oclsim/oclsim/internal/host/triton/shim"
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
		return "", fmt.Errorf("cannot find oclsim's driver: %w", err)
	}
	beside := filepath.Join(filepath.Dir(self), driverName)
	for _, path := range []string{beside, filepath.Join(filepath.Dir(self), "..", "lib", "oclsim", driverName)} {
		if _, err := os.Stat(path); err == nil {
			return path, nil
		}
	}
	return "", fmt.Errorf("oclsim's driver is missing; in oclsim's source, run: "+
		"go build -tags opencl -buildmode=c-shared -o %q ./cmd/liboclsim", beside)
}

// A child is a command that is run with the driver.
type child struct {
	*exec.Cmd
	family family
	folder string // for the reports of its processes
}

// newChild returns a command whose OpenCL loaders find only the given driver, whose build tools find
// our toolkit, and whose Pythons our shim. It uses the settings' folder for that and the list of vendors.
func (a *app) newChild(command []string, driver string, settings relay.Settings) (c child, err error) {
	settings.Folder, err = filepath.Abs(settings.Folder)
	if err != nil {
		return c, err
	}
	if err := os.WriteFile(filepath.Join(settings.Folder, "oclsim.icd"), []byte(driver+"\n"), 0o666); err != nil {
		return c, err
	}
	variable, err := settings.Variable()
	if err != nil {
		return c, err
	}
	kit, err := openToolkit(driver)
	if err != nil {
		return c, err
	}
	python, err := shim.Install(filepath.Join(settings.Folder, "python"), driver)
	if err != nil {
		return c, err
	}
	c = child{Cmd: exec.Command(kit.Resolve(command[0]), command[1:]...), family: family{variable}, folder: settings.Folder}
	if errors.Is(c.Err, exec.ErrDot) { // the user's own PATH has the working folder
		c.Err = nil
	}
	c.Env = append(os.Environ(), variable, "OCL_ICD_VENDORS="+settings.Folder+string(filepath.Separator),
		"OCL_ICD_FILENAMES=", "OCL_ICD_DEFAULT_PLATFORM=0")
	c.Env = append(c.Env, kit.Environment()...)
	c.Env = append(c.Env, python...)
	c.Stdin = a.stdin
	c.Stdout, c.Stderr = a.stdout, a.stderr
	return c, nil
}

// An ending is how a command ended. After a signal, status is what a shell would give.
type ending struct {
	status   int
	signal   string
	timedOut bool
}

// run runs the command to its end or to a timeout, which is 0 for none, and passes signals on to it.
func (c child) run(timeout time.Duration) (ending, error) {
	runtime.LockOSThread() // the guard ties the command's life to that of the thread which starts it
	defer runtime.UnlockOSThread()
	signals := make(chan os.Signal, 8)
	for _, s := range forwardedSignals() {
		if !signal.Ignored(s) { // as under nohup: the command inherits that
			signal.Notify(signals, s)
		}
	}
	defer signal.Stop(signals)
	dismiss := c.family.guard(c.Cmd, c.folder)
	defer dismiss()
	if err := c.Start(); err != nil {
		return ending{}, fmt.Errorf("cannot run %s: %w", c.Args[0], cmp.Or(errors.Unwrap(err), err))
	}
	var expired <-chan time.Time
	if timeout > 0 {
		expired = time.After(timeout)
	}
	return c.wait(signals, expired)
}

func (c child) wait(signals <-chan os.Signal, expired <-chan time.Time) (ending, error) {
	ended := make(chan error, 1)
	go func() { ended <- c.Wait() }()
	askedToStop := false
	for {
		select {
		case s := <-signals:
			askedToStop = askedToStop || asksToStop(s)
			if !sentByTerminal(s) {
				_ = c.Process.Signal(s) // it may just have ended
			}
		case <-expired:
			c.stopFamily()
			_ = c.Process.Kill() // in case it has cleared its environment
			<-ended
			return ending{timedOut: true}, nil
		case err := <-ended:
			if c.ProcessState == nil {
				return ending{}, err
			}
			for len(signals) > 0 { // which may be what ended it
				askedToStop = asksToStop(<-signals) || askedToStop
			}
			if askedToStop {
				c.stopFamily()
			}
			return endingOf(c.ProcessState), nil
		}
	}
}

// stopFamily ends the command's processes, leaving them time to record their launches.
func (c child) stopFamily() {
	const pollPeriod = 10 * time.Millisecond
	deadline := time.Now().Add(relay.StopGrace + time.Second)
	members := c.family.signal(syscall.SIGTERM)
	for members > 0 && time.Now().Before(deadline) {
		time.Sleep(pollPeriod)
		members = c.family.signal(0)
	}
	c.family.signal(syscall.SIGKILL)
}

func endingOf(state *os.ProcessState) ending {
	const shellSignalBase = 128
	if status, ok := state.Sys().(syscall.WaitStatus); ok && status.Signaled() {
		return ending{status: shellSignalBase + int(status.Signal()), signal: fmt.Sprintf("signal %d (%[1]v)", status.Signal())}
	}
	return ending{status: state.ExitCode()}
}
