//go:build !unix

package toolkit

import "io/fs"

// ownedByUser holds, since each user has a temporary folder of their own.
func ownedByUser(fs.FileInfo) bool { return true }
