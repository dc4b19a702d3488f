package cli

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"syscall"
)

// A family is a command and all the processes that descend from it. They are known by a variable
// that they inherit, since orphans lose their parent, and a process group of their own would take
// the terminal from the pipeline that exec is part of.
type family struct {
	variable string // "NAME=value"
}

// signal sends a signal to each member, and returns how many there are.
func (f family) signal(s syscall.Signal) (members int) {
	paths, _ := filepath.Glob("/proc/[0-9]*/environ")
	for _, path := range paths {
		environment, _ := os.ReadFile(path) // other users' processes are no members
		if !bytes.Contains(environment, []byte(f.variable+"\x00")) {
			continue
		}
		pid, err := strconv.Atoi(filepath.Base(filepath.Dir(path)))
		if err == nil && syscall.Kill(pid, s) == nil {
			members++
		}
	}
	return members
}

// guardScript waits for a line. If its input ends first, exec has been killed, and the script kills
// the processes that have the variable $1, and removes the folder $2. It is for the shell because
// that starts in a fraction of the time that oclsim does, and this program may not be oclsim.
const guardScript = `read -r line && exit
for round in 1 2 3; do
  for path in $(grep -lsFxz -e "$1" /proc/[0-9]*/environ); do
    path=${path%/environ}
    kill -KILL "${path#/proc/}"
  done
done
rm -rf -- "$2"`

// guard sees to it that the family and a folder do not outlive this process, until dismiss is
// called. The command is the family's first member, and has not started. Where there is no shell,
// only the command itself is guarded.
func (f family) guard(command *exec.Cmd, folder string) (dismiss func()) {
	command.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
	shell := exec.Command("/bin/sh", "-c", guardScript, "oclsim-guard", f.variable, folder)
	shell.Env = []string{"PATH=/usr/bin:/bin:" + os.Getenv("PATH")}
	shell.SysProcAttr = &syscall.SysProcAttr{Setsid: true} // out of reach of a signal to our group
	input, err := shell.StdinPipe()
	if err != nil || shell.Start() != nil {
		return func() {}
	}
	return func() {
		_, _ = input.Write([]byte("\n")) // fails only if the shell is gone already
		_ = shell.Wait()
	}
}
