package libc

import (
	"encoding/binary"
	"errors"
	"strings"
	"syscall"

	"github.com/oclsim/oclsim/interp"
	"github.com/oclsim/oclsim/memory"
)

// linuxErrors gives the errors of errno.h their numbers, which are Linux's on every machine.
var linuxErrors = map[int32]syscall.Errno{
	1: syscall.EPERM, 2: syscall.ENOENT, 4: syscall.EINTR, 5: syscall.EIO, 7: syscall.E2BIG, 9: syscall.EBADF,
	12: syscall.ENOMEM, 13: syscall.EACCES, 17: syscall.EEXIST, 20: syscall.ENOTDIR, 21: syscall.EISDIR,
	22: syscall.EINVAL, 28: syscall.ENOSPC, 29: syscall.ESPIPE, 33: syscall.EDOM, 34: syscall.ERANGE,
}

func errorNumber(err error) int32 {
	errno, ok := errors.AsType[syscall.Errno](err)
	if !ok {
		errno = syscall.EIO
	}
	for number, known := range linuxErrors {
		if known == errno {
			return number
		}
	}
	return int32(errno)
}

func errorMessage(number int32) string {
	if number == 0 {
		return "Success"
	}
	errno, known := linuxErrors[number]
	if !known {
		errno = syscall.Errno(number)
	}
	message := errno.Error()
	return strings.ToUpper(message[:1]) + message[1:]
}

// errno is the program's variable of that name, and the texts that strerror has returned.
type errno struct {
	variable *memory.Object
	messages map[int32]*memory.Object
}

func newErrno() *errno {
	variable := memory.Wrap(make([]byte, 4))
	variable.Name = "errno"
	return &errno{variable: variable, messages: map[int32]*memory.Object{}}
}

func (e *errno) get() int32 { return int32(binary.LittleEndian.Uint32(e.variable.Bytes())) }

// set stores an error's number. As in C, success leaves the variable alone.
func (e *errno) set(err error) {
	if err != nil {
		binary.LittleEndian.PutUint32(e.variable.Bytes(), uint32(errorNumber(err)))
	}
}

func (e *errno) location(c *interp.Call) { c.Result().SetPointer(c.Adopt(e.variable)) }

func (e *errno) strerror(c *interp.Call) {
	number := int32(c.Arg(0).Int())
	if e.messages[number] == nil {
		e.messages[number] = memory.Wrap(append([]byte(errorMessage(number)), 0))
		e.messages[number].Name = "the text from strerror"
	}
	c.Result().SetPointer(c.Adopt(e.messages[number]))
}
