package usertext

import "path/filepath"

// ShortPath returns a file's path from the working folder, if it lies in that.
func ShortPath(file string) string {
	folder, err := filepath.Abs(".")
	if err != nil {
		return file
	}
	if relative, err := filepath.Rel(folder, file); err == nil && filepath.IsLocal(relative) {
		return relative
	}
	return file
}
