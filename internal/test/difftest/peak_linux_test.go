package difftest

import (
	"os"
	"syscall"
)

func peakMemory(p *os.ProcessState) int64 { return p.SysUsage().(*syscall.Rusage).Maxrss << 10 }
