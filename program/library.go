package program

import (
	"path/filepath"
	"regexp"
	"slices"
	"sync"
)

var libraryFile = sync.OnceValue(func() *regexp.Regexp {
	const (
		system  = `^/usr/(local/)?(include|lib|lib64)/|/include/c\+\+/`
		toolkit = `/oclsim[^/]*/toolkit-[^/]*/|/toolkit-[0-9a-f]{16}/` // the latter in a cache of any name
		cccl    = `/(thrust|cub)/.*\.(inl|cuh|h|hpp)$|/cuda/(std/|__)|/include/(cccl/)?cuda/\w+$`
		glibc   = `/(sysdeps/.*|(csu|nptl)/[^/]*)\.[chS]$` // where the host's threads start
	)
	return regexp.MustCompile(system + "|" + toolkit + "|" + cccl + "|" + glibc)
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
