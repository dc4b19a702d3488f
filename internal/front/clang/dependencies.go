package clang

import (
	"bytes"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// A compilation depends on the files that it read, and also on the absence of files that would
// have been found first. Rather than replay clang's search, we collect every name on the path of an
// included or probed file, and record which of those names each searched folder holds.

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
	for _, path := range Prerequisites(string(rule)) {
		if inside, ours := strings.CutPrefix(filepath.Clean(path), scratch); ours {
			d.addNames(inside)
		} else if !d.addFile(path) {
			return nil, false
		}
	}
	d.addFolders(slices.Concat(o.includeDirs, o.cccl, environmentIncludeDirs(), []string{".", "/usr/local/include"}))
	return d.stamps, true
}

// addFolders stamps the search path, and the folders of the files that were read. It comes after all names are known.
func (d *dependencies) addFolders(searchPath []string) {
	for _, dir := range searchPath {
		d.folders[dir] = true
	}
	names := "/" + strings.Join(slices.Sorted(maps.Keys(d.names)), "/") + "/"
	d.stamps = append(d.stamps, stamp{kind: namesStamp, value: names})
	seen := map[string]int{}
	for _, dir := range slices.Sorted(maps.Keys(d.folders)) {
		d.addFolder(dir, names, includeDepth, seen)
	}
}

// includeDepth is how many folders an include's name may pass through and still have them stamped.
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
	info, err := os.Stat(path)
	if err != nil {
		return false
	}
	savedMeanwhile := info.ModTime().After(d.started) && !info.ModTime().After(time.Now())
	if savedMeanwhile { // so it may not be what clang read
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

// addFolder stamps a folder, and those reached from it through the names.
func (d *dependencies) addFolder(dir, names string, depth int, seen map[string]int) {
	dir = filepath.Clean(dir)
	searched, known := seen[dir]
	if known && searched >= depth {
		return
	}
	seen[dir] = depth
	s := stamp{kind: folderStamp, path: dir, time: settledTime(dir), value: namesIn(dir, names)}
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
			d.addFolder(filepath.Join(dir, name), names, depth-1, seen)
		}
	}
}

// Prerequisites returns the files of a rule that clang wrote for make.
func Prerequisites(rule string) []string {
	const space = "\x00"
	_, rule, _ = strings.Cut(rule, ":")
	rule = strings.NewReplacer("\\\r\n", " ", "\\\n", " ", `\ `, space, `\#`, "#", "$$", "$").Replace(rule)
	files := strings.FieldsFunc(rule, func(r rune) bool { return r == ' ' || r == '\n' || r == '\r' })
	for i, file := range files {
		files[i] = strings.ReplaceAll(file, space, " ")
	}
	return files
}

func environmentIncludeDirs() []string {
	var dirs []string
	for _, variable := range []string{"CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH"} {
		dirs = append(dirs, filepath.SplitList(os.Getenv(variable))...)
	}
	return dirs
}

var systemRoots = [...]string{
	"/usr/include/", "/usr/lib", "/usr/bin/../", "/opt/homebrew/", "/Library/", "/Applications/", "/nix/store/",
}

// installed reports whether a header belongs to the system. Those are many and only a package
// manager changes them, so size and time stand in for their content.
func installed(path string) bool {
	for _, root := range systemRoots {
		if strings.HasPrefix(path, root) {
			return true
		}
	}
	return false
}
