// Package cl holds the constants of the OpenCL API, under the specification's names less "CL_".
package cl

import (
	"cmp"
	"strconv"
)

// Status is the result of an API call.
type Status int32

func (s Status) String() string { return cmp.Or(s.name(), strconv.Itoa(int(s))) }
