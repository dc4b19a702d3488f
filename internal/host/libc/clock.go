package libc

import (
	"encoding/binary"
	"time"

	"github.com/oclsim/oclsim/interp"
)

type timespec struct{ Seconds, Nanoseconds int64 }

func timespecOf(t time.Time) timespec { return timespec{t.Unix(), int64(t.Nanosecond())} }

func writeLongs(c *interp.Call, to interp.Pointer, longs ...int64) {
	data, _ := binary.Append(nil, binary.LittleEndian, longs) // integers have a fixed size
	c.Write(to, data)
}

// clockGettime gives the time of day for every clock.
func clockGettime(c *interp.Call) {
	now := timespecOf(time.Now())
	writeLongs(c, c.Arg(1).Pointer(), now.Seconds, now.Nanoseconds)
}

func gettimeofday(c *interp.Call) {
	now := timespecOf(time.Now())
	if to := c.Arg(0).Pointer(); !c.IsNull(to) {
		writeLongs(c, to, now.Seconds, now.Nanoseconds/int64(time.Microsecond))
	}
}

func secondsNow(c *interp.Call) {
	now := time.Now().Unix()
	if to := c.Arg(0).Pointer(); !c.IsNull(to) {
		writeLongs(c, to, now)
	}
	c.Result().SetInt(now)
}
