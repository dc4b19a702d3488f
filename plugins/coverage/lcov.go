package coverage

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/oclsim/oclsim/internal/base/atomicfile"
	"github.com/oclsim/oclsim/internal/base/usertext"
	"github.com/oclsim/oclsim/internal/front/sourcefile"
)

// WriteLCOV writes a tracefile for lcov and genhtml. Those read the source from disk, so source that
// has no file, such as a host program's strings, is saved in the folder path + ".sources".
func (d *Data) WriteLCOV(path string) error {
	var text []byte
	saved := sourcefile.Names{}
	for _, f := range d.Files {
		name := f.Name
		if f.Text != "" && !f.source().IsOnDisk() {
			folder := path + ".sources"
			name = filepath.Join(folder, saved.Take(usertext.Escape(filepath.Base(name))))
			if err := os.MkdirAll(folder, 0o777); err != nil {
				return usertext.FileError("make", folder, err)
			}
			if err := atomicfile.WriteBytes(name, []byte(f.Text)); err != nil {
				return err
			}
		}
		name, err := filepath.Abs(name)
		if err != nil {
			return err
		}
		text = f.appendRecord(fmt.Appendf(text, "TN:\nSF:%s\n", usertext.Escape(name)))
	}
	return atomicfile.WriteBytes(path, text)
}

func (f *File) appendRecord(text []byte) []byte {
	var functions, branches, lines share
	names := sourcefile.Names{}
	for _, function := range f.Functions {
		name := names.Take(strings.ReplaceAll(usertext.Escape(function.Name), ",", ";")) // a comma would end it
		text = fmt.Appendf(text, "FN:%d,%s\nFNDA:%d,%[2]s\n", function.Line, name, function.Calls)
		functions.add(function.Calls)
	}
	text = fmt.Appendf(text, "FNF:%d\nFNH:%d\n", functions.all, functions.reached)
	block := 0 // lcov's number for a branch among those of its line
	for i, branch := range f.Branches {
		if i > 0 && f.Branches[i-1].Line == branch.Line {
			block++
		} else {
			block = 0
		}
		for way, count := range branch.Taken {
			taken := strconv.FormatInt(count, 10)
			if slices.Max(branch.Taken) == 0 {
				taken = "-" // the branch itself was never reached
			}
			text = fmt.Appendf(text, "BRDA:%d,%d,%d,%s\n", branch.Line, block, way, taken)
			branches.add(count)
		}
	}
	text = fmt.Appendf(text, "BRF:%d\nBRH:%d\n", branches.all, branches.reached)
	for _, line := range slices.Sorted(maps.Keys(f.Lines)) {
		text = fmt.Appendf(text, "DA:%d,%d\n", line, f.Lines[line])
		lines.add(f.Lines[line])
	}
	return fmt.Appendf(text, "LF:%d\nLH:%d\nend_of_record\n", lines.all, lines.reached)
}
