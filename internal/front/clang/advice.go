package clang

import (
	"regexp"

	"github.com/oclsim/oclsim/internal/front/cccl"
)

// Advice returns the lines to add to a compiler's log, where an error is due to what oclsim lacks.
func Advice(log string) string {
	const deviceLaunch = `error: (kernel launch from __device__|reference to __global__ function .* in __(global|device)__ function)`
	advice := cccl.Advice(log)
	if launches, _ := regexp.MatchString(deviceLaunch, log); launches {
		advice += "oclsim: launches from device code (dynamic parallelism) are not supported\n"
	}
	return advice
}
