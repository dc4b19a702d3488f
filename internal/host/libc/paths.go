package libc

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/oclsim/oclsim/internal/front/ir"
	"github.com/oclsim/oclsim/interp"
)

// A fileSystem is the machine's, or the part of it under an os.Root.
type fileSystem interface {
	OpenFile(name string, flags int, permissions fs.FileMode) (*os.File, error)
	Stat(name string) (fs.FileInfo, error)
}

type wholeFileSystem struct{}

func (wholeFileSystem) OpenFile(name string, flags int, permissions fs.FileMode) (*os.File, error) {
	return os.OpenFile(name, flags, permissions)
}

func (wholeFileSystem) Stat(name string) (fs.FileInfo, error) { return os.Stat(name) }

// namedPaths returns what in the arguments could be a path.
func (config *Config) namedPaths() (paths []string) {
	for _, arg := range config.Args {
		_, value, _ := strings.Cut(arg, "=")
		paths = slices.Concat(paths, []string{arg, value}, strings.Split(arg, ","), strings.Split(value, ","))
	}
	return slices.DeleteFunc(paths, func(path string) bool { return path == "" })
}

// access calls use with a path that the arguments name, or one that stays under the working
// directory or a named folder when all its links are followed. Any other path ends the run.
func (config *Config) access(c *interp.Call, path string, use func(fileSystem, string) error) error {
	const maxPath = 4096
	if len(path) >= maxPath {
		return syscall.ENAMETOOLONG
	}
	if path == "" {
		return syscall.ENOENT
	}
	dir, err := filepath.Abs(config.Dir)
	if err != nil {
		return err
	}
	absolute := func(path string) string {
		if filepath.IsAbs(path) {
			return filepath.Clean(path)
		}
		return filepath.Join(dir, path)
	}
	target := absolute(path)
	folders := []string{dir}
	for _, named := range config.namedPaths() {
		if absolute(named) == target {
			return use(wholeFileSystem{}, target)
		}
		folders = append(folders, absolute(named))
	}
	for _, folder := range folders {
		if inside, err := accessUnder(folder, target, use); inside {
			return err
		}
	}
	const why = "it is neither named in the arguments, nor under a folder that is, nor under the working directory"
	c.Abort(fmt.Errorf("the program may not open %q: %s", path, why))
	return fs.ErrPermission
}

func accessUnder(folder, target string, use func(fileSystem, string) error) (inside bool, err error) {
	relative, err := filepath.Rel(folder, target)
	if err != nil || !filepath.IsLocal(relative) {
		return false, err
	}
	root, err := os.OpenRoot(folder)
	if err != nil { // the program is told that the folder is missing
		return errors.Is(err, fs.ErrNotExist), err
	}
	defer root.Close() //nolint:errcheck // it is only read
	err = use(root, relative)
	_, fromSystem := errors.AsType[syscall.Errno](err) // os.Root has no other sign of a path that leaves it
	return err == nil || fromSystem, err
}

// fileStatus is struct stat on x86-64 Linux. What the machine's own would give away is zero.
type fileStatus struct {
	Device, Inode, Links        uint64
	Mode, User, Group, _        uint32
	SpecialDevice               uint64
	Size, BlockSize, Blocks     int64
	Accessed, Modified, Changed timespec
	_                           [3]int64
}

// fileTypes gives the bits of st_mode for each type of file.
var fileTypes = map[fs.FileMode]uint32{
	0: 0o100000, fs.ModeDir: 0o040000, fs.ModeNamedPipe: 0o010000, fs.ModeSocket: 0o140000,
	fs.ModeDevice: 0o060000, fs.ModeDevice | fs.ModeCharDevice: 0o020000,
}

func (f *files) stat(c *interp.Call) {
	if triple := ir.Of(c.Launch().Kernel.Program).Triple; ir.Arch(triple) != "x86_64" {
		c.Abort(fmt.Errorf("stat is supported only for x86-64, not for target %s", triple))
	}
	path, _ := text(c, 0)
	var info fs.FileInfo
	err := f.access(c, path, func(system fileSystem, name string) (err error) {
		info, err = system.Stat(name)
		return err
	})
	if err != nil {
		f.errno.set(err)
		c.Result().SetInt(-1)
		return
	}
	const sector, page = 512, 4096
	modified := timespecOf(info.ModTime())
	data, _ := binary.Append(nil, binary.LittleEndian, fileStatus{ // it has a fixed size
		Links: 1, Mode: fileTypes[info.Mode().Type()] | uint32(info.Mode().Perm()),
		Size: info.Size(), BlockSize: page, Blocks: (info.Size() + sector - 1) / sector,
		Accessed: modified, Modified: modified, Changed: modified,
	})
	c.Write(c.Arg(1).Pointer(), data)
}
