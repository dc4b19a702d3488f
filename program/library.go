package program

import (
	"path/filepath"
	"regexp"
	"slices"
	"sync"
)

var libraryFile = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^/usr/(local/)?(include|lib|lib64)/|/include/c\+\+/|/oclsim[^/]*/toolkit-[^/]*/|` +
		`/(thrust|cub)/(.*\.(inl|cuh|h|hpp))$|/cuda/(std/|__)|/include/(cccl/)?cuda/\w+$|/sysdeps/|/csu/|/nptl/`)
})

// IsLibrary reports whether a file is one whose lines the user cannot mend: one of the system's
// headers, oclsim's, or CCCL's. Reports lead with the user's calling line instead.
func IsLibrary(file string) bool {
	return IsEmbedded(file) || libraryFile().MatchString(filepath.ToSlash(file))
}

// UsersPlaces returns a backtrace without its places in libraries, unless it has no others.
func UsersPlaces(stack []Place) []Place {
	own := slices.DeleteFunc(slices.Clone(stack), func(p Place) bool { return IsLibrary(p.File) })
	if len(own) == 0 {
		return stack
	}
	return own
}
