package clang

import (
	"crypto/sha256"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"
)

type stampKind string

const (
	contentStamp   stampKind = "content"   // value is the file's hash
	installedStamp stampKind = "installed" // value is the size and time of a system header
	namesStamp     stampKind = "names"     // value is the names that later folder stamps look for
	folderStamp    stampKind = "folder"    // value is those of the names that the folder holds
	toolsStamp     stampKind = "tools"     // value is the tools that the folder holds
)

// stamp is a fact about the file system that a cache entry depends on.
type stamp struct {
	kind  stampKind
	path  string
	time  string // while a folder still has this time, it need not be listed again
	value string
}

// current reports whether all the stamps still hold, and whether it gave a folder's a newer time.
func current(stamps []stamp) (hold, renewed bool) {
	var names string
	for i, s := range stamps {
		if s.time != "" && s.time == sizeAndTime(s.path) {
			continue
		}
		if s.kind == folderStamp || s.kind == toolsStamp {
			stamps[i].time = settledTime(s.path)
			renewed = renewed || stamps[i].time != ""
		}
		var now string
		switch s.kind {
		case contentStamp:
			text, err := os.ReadFile(s.path)
			if err != nil {
				return false, false
			}
			now = contentHash(text)
		case installedStamp:
			now = sizeAndTime(s.path)
		case namesStamp:
			names = s.value
			now = s.value
		case folderStamp:
			now = namesIn(s.path, names)
		case toolsStamp:
			now = toolsIn(s.path)
		}
		if now != s.value {
			return false, false
		}
	}
	return true, renewed
}

func contentHash(text []byte) string {
	sum := sha256.Sum256(text)
	return string(sum[:])
}

func sizeAndTime(path string) string {
	info, err := os.Stat(path)
	if err != nil {
		return "missing"
	}
	return strconv.FormatInt(info.Size(), 10) + " " + strconv.FormatInt(info.ModTime().UnixNano(), 10)
}

// settledTime is sizeAndTime, or "" for a folder changed so lately that a further change might get
// the same time.
func settledTime(dir string) string {
	if info, err := os.Stat(dir); err == nil && time.Since(info.ModTime()) < 2*time.Second {
		return ""
	}
	return sizeAndTime(dir)
}

// listing returns the wanted names in dir, sorted and separated by slashes.
func listing(dir string, wanted func(name string) bool) string {
	folder, err := os.Open(dir)
	if err != nil {
		return ""
	}
	defer folder.Close() //nolint:errcheck // only read
	names, _ := folder.Readdirnames(0)
	names = slices.DeleteFunc(names, func(name string) bool { return !wanted(name) })
	slices.Sort(names)
	return strings.Join(names, "/")
}

// namesIn lists the entries of dir that are among names, which are in lower case, since the file
// system may ignore case, and have a slash on either side.
func namesIn(dir, names string) string {
	return listing(dir, func(name string) bool { return strings.Contains(names, "/"+strings.ToLower(name)+"/") })
}
