package callstack

import (
	"cmp"
	"debug/dwarf"
	"debug/elf"
	"path"
	"slices"

	"github.com/ianlancetaylor/demangle"

	"github.com/oclsim/oclsim/program"
)

// A binary is an executable or a shared library. Whatever it lacks, or has damaged, is left out of places.
type binary struct {
	segments []elf.ProgHeader
	symbols  []elf.Symbol
	debug    *dwarf.Data // nil if it has none
}

func openBinary(path string) *binary {
	file, err := elf.Open(path)
	if err != nil {
		return nil
	}
	defer func() { _ = file.Close() }()
	b := &binary{}
	for _, segment := range file.Progs {
		if segment.Type == elf.PT_LOAD {
			b.segments = append(b.segments, segment.ProgHeader)
		}
	}
	b.symbols, _ = file.Symbols()
	b.debug, _ = file.DWARF()
	return b
}

// placesAt is processCode.placesAt for an offset in the file.
func (b *binary) placesAt(offset uint64) []program.Place {
	i := slices.IndexFunc(b.segments, func(s elf.ProgHeader) bool { return offset-s.Off < s.Filesz })
	if i < 0 {
		return nil
	}
	pc := offset - b.segments[i].Off + b.segments[i].Vaddr
	places := b.linesAt(pc)
	if places == nil {
		places = []program.Place{{}}
	}
	places[len(places)-1].Function = b.functionAt(pc)
	return places
}

func (b *binary) functionAt(pc uint64) string {
	i := slices.IndexFunc(b.symbols, func(s elf.Symbol) bool { return elf.ST_TYPE(s.Info) == elf.STT_FUNC && pc-s.Value < s.Size })
	if i < 0 {
		return ""
	}
	return demangle.Filter(b.symbols[i].Name, demangle.NoParams, demangle.NoTemplateParams, demangle.NoClones)
}

// linesAt returns the places at an address, with the names of inlined functions.
func (b *binary) linesAt(pc uint64) []program.Place {
	if b.debug == nil {
		return nil
	}
	entries := b.debug.Reader()
	unit, err := entries.SeekPC(pc)
	if err != nil {
		return nil
	}
	table, err := b.debug.LineReader(unit)
	if err != nil || table == nil {
		return nil
	}
	row, ok := rowAt(table, pc)
	if !ok {
		return nil
	}
	places := []program.Place{{File: pathOf(row.File, unit), Line: row.Line, Column: row.Column}}
	if !unit.Children {
		return places
	}
	for _, call := range slices.Backward(b.inlinedCallsAt(entries, pc)) {
		places[len(places)-1].Function = b.nameOf(call)
		places = append(places, placeOfCall(call, table.Files(), unit))
	}
	return places
}

// pathOf mends two faults of package dwarf with version 5. It leaves a relative directory as it is,
// and it puts the compiler's directory even before an absolute name, as the main file's may be.
func pathOf(file *dwarf.LineFile, unit *dwarf.Entry) string {
	directory, _ := unit.Val(dwarf.AttrCompDir).(string)
	mainFile, _ := unit.Val(dwarf.AttrName).(string)
	switch {
	case path.IsAbs(mainFile) && file.Name == path.Join(directory, mainFile):
		return path.Clean(mainFile)
	case !path.IsAbs(file.Name) && path.IsAbs(directory):
		return path.Join(directory, file.Name)
	}
	return file.Name
}

// rowAt is LineReader.SeekPC for a table whose sequences come in any order, as with a section for each function.
func rowAt(table *dwarf.LineReader, pc uint64) (dwarf.LineEntry, bool) {
	row := dwarf.LineEntry{EndSequence: true}
	var next dwarf.LineEntry
	for table.Next(&next) == nil {
		if !row.EndSequence && row.Address <= pc && pc < next.Address {
			return row, row.File != nil
		}
		row = next
	}
	return row, false
}

// inlinedCallsAt reads a unit's entries, and returns the inlined calls at an address, outermost first.
func (b *binary) inlinedCallsAt(entries *dwarf.Reader, pc uint64) (calls []*dwarf.Entry) {
	for depth := 1; depth > 0; {
		entry, err := entries.Next()
		switch {
		case err != nil || entry == nil:
			return calls
		case entry.Tag == 0:
			depth--
		case entry.Children:
			depth++
		}
		if entry.Tag == dwarf.TagInlinedSubroutine && b.covers(entry, pc) {
			calls = append(calls, entry)
		}
	}
	return calls
}

func (b *binary) covers(entry *dwarf.Entry, pc uint64) bool {
	ranges, _ := b.debug.Ranges(entry)
	return slices.ContainsFunc(ranges, func(r [2]uint64) bool { return r[0] <= pc && pc < r[1] })
}

// nameOf returns the name of an inlined function, which its definition or its declaration has.
func (b *binary) nameOf(entry *dwarf.Entry) string {
	const maxLinks = 4
	for range maxLinks {
		if name, ok := entry.Val(dwarf.AttrName).(string); ok {
			return name
		}
		link, ok := cmp.Or(entry.Val(dwarf.AttrAbstractOrigin), entry.Val(dwarf.AttrSpecification)).(dwarf.Offset)
		if !ok {
			break
		}
		entries := b.debug.Reader()
		entries.Seek(link)
		entry, _ = entries.Next()
		if entry == nil {
			break
		}
	}
	return ""
}

func placeOfCall(call *dwarf.Entry, files []*dwarf.LineFile, unit *dwarf.Entry) program.Place {
	number := func(attribute dwarf.Attr) int {
		value, _ := call.Val(attribute).(int64)
		return int(value)
	}
	index := number(dwarf.AttrCallFile)
	if index < 0 || index >= len(files) || files[index] == nil {
		return program.Place{}
	}
	return program.Place{File: pathOf(files[index], unit), Line: number(dwarf.AttrCallLine), Column: number(dwarf.AttrCallColumn)}
}
