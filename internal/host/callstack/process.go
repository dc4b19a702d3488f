package callstack

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"sync"

	"github.com/oclsim/oclsim/internal/base/usertext"
	"github.com/oclsim/oclsim/internal/front/ir"
	"github.com/oclsim/oclsim/program"
)

// A mapping is some of a file's code in the memory of this process.
type mapping struct {
	start, end, offset uintptr
	path               string
}

// A processCode remembers all that has been looked up.
type processCode struct {
	mu       sync.Mutex
	mappings []mapping
	binaries map[string]*binary // by path; nil for one that cannot be read
	places   map[uintptr][]program.Place
	sources  map[string][]string // the lines of each file
}

var process = processCode{binaries: map[string]*binary{}, places: map[uintptr][]program.Place{}, sources: map[string][]string{}}

// placesAt returns the place of an instruction, then those of the calls that it was inlined at.
func (p *processCode) placesAt(address uintptr) []program.Place {
	p.mu.Lock()
	defer p.mu.Unlock()
	if places, known := p.places[address]; known {
		return places
	}
	m, ok := p.mappingAt(address)
	if !ok {
		return nil
	}
	if _, opened := p.binaries[m.path]; !opened {
		p.binaries[m.path] = openBinary(m.path)
	}
	if b := p.binaries[m.path]; b != nil {
		p.places[address] = b.placesAt(uint64(address - m.start + m.offset))
	}
	return p.places[address]
}

func (p *processCode) mappingAt(address uintptr) (mapping, bool) {
	holds := func(m mapping) bool { return m.start <= address && address < m.end }
	if !slices.ContainsFunc(p.mappings, holds) { // a library may have been loaded since
		p.mappings = readMappings()
	}
	i := slices.IndexFunc(p.mappings, holds)
	if i < 0 {
		return mapping{}, false
	}
	return p.mappings[i], true
}

// readMappings returns nothing on a system that does not list them.
func readMappings() (mappings []mapping) {
	text, _ := os.ReadFile("/proc/self/maps")
	for line := range strings.Lines(string(text)) {
		var m mapping
		var permissions string
		_, err := fmt.Sscanf(line, "%x-%x %s %x", &m.start, &m.end, &permissions, &m.offset)
		if i := strings.IndexByte(line, '/'); err == nil && i >= 0 && strings.Contains(permissions, "x") {
			m.path = strings.TrimSuffix(line[i:], "\n")
			mappings = append(mappings, m)
		}
	}
	return mappings
}

func (p *processCode) sourceLine(place program.Place) string {
	p.mu.Lock()
	defer p.mu.Unlock()
	lines, known := p.sources[place.File]
	if !known && ir.IsSourceFile(place.File) {
		text, _ := os.ReadFile(place.File) // a finding can do without
		lines = usertext.Lines(string(text))
		p.sources[place.File] = lines
	}
	if place.Line > len(lines) {
		return ""
	}
	return lines[place.Line-1]
}
