package relay

import (
	"fmt"
	"hash/crc32"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/oclsim/oclsim/internal/base/atomicfile"
	"github.com/oclsim/oclsim/plugins"
	"github.com/oclsim/oclsim/program"
)

// NameOfText returns a file name for a program that the host gave as a string. It depends on the
// text alone, so it tells programs apart, and yet is the same in every build and every run.
func NameOfText(text []byte, extension string) string {
	return fmt.Sprintf("input-%08x%s", crc32.ChecksumIEEE(text), extension)
}

var namedByText = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^input-[0-9a-f]{8}\.[^/\\]*$`) })

// CachedSources returns the folder of oclsim's cache for Settings.Sources, or "" if there is none.
func CachedSources() string {
	cache := os.Getenv("OCLSIM_CACHE")
	if cache == "" {
		base, err := os.UserCacheDir()
		if err != nil {
			return ""
		}
		cache = filepath.Join(base, "oclsim")
	}
	folder, err := filepath.Abs(filepath.Join(cache, "sources"))
	if cache == "off" || err != nil {
		return ""
	}
	return folder
}

// sources saves the text behind a NameOfText once a finding points into it, so that it can be opened.
type sources struct {
	folder string

	mu    sync.Mutex
	texts map[string]string // by name, of the kernels that have run: a finding may outlive its program
	paths map[string]string // by name, of those that have been saved
}

// remember keeps the text that a kernel is in.
func (s *sources) remember(k *program.Kernel) {
	name := k.Place.File
	s.mu.Lock()
	defer s.mu.Unlock()
	if _, known := s.texts[name]; known || !s.keeps(name) {
		return
	}
	if text, found := k.Program.Source(name); found {
		s.texts[name] = strings.Clone(text)
	}
}

func (s *sources) keeps(name string) bool { return s.folder != "" && namedByText().MatchString(name) }

// locate returns locations that name the saved copies of the programs' texts.
func (s *sources) locate(locations []plugins.Location, programs ...*program.Program) []plugins.Location {
	locations = slices.Clone(locations)
	for i, l := range locations {
		if s.keeps(l.File) {
			locations[i].File = s.pathOf(l.File, programs)
		}
	}
	return locations
}

func (s *sources) pathOf(name string, programs []*program.Program) string {
	s.mu.Lock()
	defer s.mu.Unlock()
	if path, saved := s.paths[name]; saved {
		return path
	}
	text, found := s.texts[name]
	for _, p := range programs {
		if !found {
			text, found = p.Source(name)
		}
	}
	if !found {
		return name
	}
	s.paths[name] = s.save(name, text)
	return s.paths[name]
}

// save returns the path of the copy or, if it cannot be made, the name.
func (s *sources) save(name, text string) string {
	path := filepath.Join(s.folder, name)
	err := os.MkdirAll(s.folder, 0o700)
	if err == nil {
		err = atomicfile.WriteBytes(path, []byte(text))
	}
	if err != nil {
		return name
	}
	return path
}
