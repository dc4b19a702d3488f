package program

import "strings"

// EmbeddedDir is the folder under which debug information names oclsim's and clang's own headers.
const EmbeddedDir = "<oclsim>"

// IsEmbedded reports whether a file name from debug information is one of the headers that come
// with oclsim or clang. Reports skip such places and show the user's calling line.
func IsEmbedded(file string) bool {
	return strings.Contains(file, EmbeddedDir)
}
