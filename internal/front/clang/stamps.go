package clang

// A compilation depends on the files that it read, and also on the absence of files that would
// have been found first. Rather than replay clang's search, we collect every name on the path of an
// included or probed file, and record which of those names each searched folder holds.

import (
	"bytes"
	"crypto/sha256"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"
)

type stampKind string

const (
	contentStamp   stampKind = "content"   // value is the file's hash
	installedStamp stampKind = "installed" // value is the size and time of a system header
	namesStamp     stampKind = "names"     // value is the names that later folder stamps watch
	folderStamp    stampKind = "folder"    // value is the watched names that the folder holds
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
			names, now = s.value, s.value
		case folderStamp:
			now = watchedIn(s.path, names)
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

// watchedIn lists the entries of dir that are among names, which are in lower case, since the file
// system may ignore case, and have a slash on either side.
func watchedIn(dir, names string) string {
	return listing(dir, func(name string) bool { return strings.Contains(names, "/"+strings.ToLower(name)+"/") })
}

func environmentIncludeDirs() []string {
	var dirs []string
	for _, variable := range []string{"CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH"} {
		dirs = append(dirs, filepath.SplitList(os.Getenv(variable))...)
	}
	return dirs
}

// installed reports whether a header belongs to the system. Those are many and only a package
// manager changes them, so size and time stand in for their content.
func installed(path string) bool {
	for _, root := range []string{"/usr/include/", "/usr/lib", "/usr/bin/../", "/opt/homebrew/", "/Library/", "/Applications/", "/nix/store/"} {
		if strings.HasPrefix(path, root) {
			return true
		}
	}
	return false
}

// dependencies gathers the stamps of one compilation.
type dependencies struct {
	stamps  []stamp
	names   map[string]bool // every name on the path of a file that was read or probed
	folders map[string]bool // where an include may have been looked for
	upward  bool            // an include climbs out of its folder
	started time.Time
}

// stamps returns what the compilation that began at started depends on, or false if that is not
// known for certain, and so the result must not be kept.
func (u *Unit) stamps(scratch string, o options, started time.Time) ([]stamp, bool) {
	d := dependencies{names: map[string]bool{}, folders: map[string]bool{}, started: started}
	if !u.InMemory {
		if text, err := os.ReadFile(u.Name); err != nil || !bytes.Equal(text, u.Text) {
			return nil, false
		}
	}
	for _, text := range append(slices.Collect(maps.Values(u.Headers)), u.Text, []byte(u.Options)) {
		if !d.scan(text) {
			return nil, false
		}
	}
	if !u.mayInclude(o) {
		return nil, true
	}
	rule, err := os.ReadFile(filepath.Join(scratch, dependencyFile))
	if err != nil {
		return nil, false
	}
	for _, path := range prerequisites(string(rule)) {
		if inside, ours := strings.CutPrefix(filepath.Clean(path), scratch); ours {
			d.addNames(inside)
		} else if !d.addFile(path) {
			return nil, false
		}
	}
	for _, dir := range slices.Concat(o.includeDirs, environmentIncludeDirs(), []string{".", "/usr/local/include"}) {
		d.folders[dir] = true
	}
	names := "/" + strings.Join(slices.Sorted(maps.Keys(d.names)), "/") + "/"
	d.stamps = append(d.stamps, stamp{kind: namesStamp, value: names})
	seen := map[string]int{}
	for _, dir := range slices.Sorted(maps.Keys(d.folders)) {
		d.watch(dir, names, includeDepth, seen)
	}
	return d.stamps, true
}

// includeDepth is how many folders an include's name may pass through and still be watched.
const includeDepth = 6

func (d *dependencies) addFile(path string) bool {
	d.addNames(path)
	if installed(path) {
		d.stamps = append(d.stamps, stamp{kind: installedStamp, path: path, value: sizeAndTime(path)})
		return true
	}
	text, err := os.ReadFile(path)
	if err != nil {
		return false
	}
	// A file saved during the compilation may not be what clang read.
	if info, err := os.Stat(path); err != nil || info.ModTime().After(d.started) && !info.ModTime().After(time.Now()) {
		return false
	}
	d.stamps = append(d.stamps, stamp{kind: contentStamp, path: path, value: contentHash(text)})
	d.folders[filepath.Dir(path)] = true
	return d.scan(text)
}

func (d *dependencies) addNames(path string) {
	for name := range strings.SplitSeq(filepath.ToSlash(path), "/") {
		d.names[strings.ToLower(name)] = true
	}
}

// scan notes the files that a text probes for. It returns false if the text uses the clock, or
// probes for a name that only the preprocessor knows.
func (d *dependencies) scan(source []byte) bool {
	text := string(source)
	d.upward = d.upward || strings.Contains(text, "../")
	for _, probe := range strings.Split(text, "__has_include")[1:] {
		argument, called := strings.CutPrefix(strings.TrimLeft(strings.TrimPrefix(probe, "_next"), " \t"), "(")
		if !called {
			continue
		}
		argument = strings.TrimLeft(argument, " \t")
		if argument == "" || !strings.ContainsAny(argument[:1], `"<`) {
			return false
		}
		d.addNames(argument[1 : 1+max(0, strings.IndexAny(argument[1:], `">`))])
	}
	return !strings.Contains(text, "__TIME") && !strings.Contains(text, "__DATE__")
}

// watch stamps a folder, and those reached from it through watched names.
func (d *dependencies) watch(dir, names string, depth int, seen map[string]int) {
	dir = filepath.Clean(dir)
	searched, known := seen[dir]
	if known && searched >= depth {
		return
	}
	seen[dir] = depth
	s := stamp{kind: folderStamp, path: dir, time: settledTime(dir), value: watchedIn(dir, names)}
	if !known {
		d.stamps = append(d.stamps, s)
	}
	if depth == 0 {
		return
	}
	next := strings.Split(s.value, "/")
	if d.upward {
		next = append(next, "..")
	}
	for _, name := range next {
		if info, err := os.Stat(filepath.Join(dir, name)); name != "" && err == nil && info.IsDir() {
			d.watch(filepath.Join(dir, name), names, depth-1, seen)
		}
	}
}

// prerequisites returns the files of a rule that clang wrote for make.
func prerequisites(rule string) []string {
	const space = "\x00"
	_, rule, _ = strings.Cut(rule, ":")
	rule = strings.NewReplacer("\\\r\n", " ", "\\\n", " ", `\ `, space, `\#`, "#", "$$", "$").Replace(rule)
	files := strings.FieldsFunc(rule, func(r rune) bool { return r == ' ' || r == '\n' || r == '\r' })
	for i, file := range files {
		files[i] = strings.ReplaceAll(file, space, " ")
	}
	return files
}
