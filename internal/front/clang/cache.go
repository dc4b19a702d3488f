package clang

// The cache holds one file for each key, which hashes all the inputs known beforehand. Inputs that
// only the compiler discovers are listed in the entry as stamps, and checked on every hit. Entries
// are renamed into place and carry a checksum, so concurrent runs need no lock and a damaged entry
// is a miss. No failure to read or write the cache is an error.

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"hash"
	"hash/crc32"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"
	"unsafe"

	"github.com/oclsim/oclsim/internal/base/atomicfile"
)

const (
	// cacheFormat changes when entries, or what we do to clang's output, change.
	cacheFormat = "1"
	// A key's first digit picks one of 16 folders, each trimmed by itself: 512 MiB in all.
	folderLimit = 32 << 20
	// An entry's time says when it was last used, to within this much.
	useResolution = time.Hour
)

type key string

type keyBuilder struct{ hash hash.Hash }

func newKey(parts ...string) keyBuilder {
	k := keyBuilder{sha256.New()}
	k.add(cacheFormat)
	k.add(parts...)
	return k
}

func (k keyBuilder) add(parts ...string) {
	for _, part := range parts {
		k.addBytes([]byte(part))
	}
}

func (k keyBuilder) addBytes(part []byte) {
	k.hash.Write(binary.AppendUvarint(nil, uint64(len(part))))
	k.hash.Write(part)
}

func (k keyBuilder) sum() key { return key(hex.EncodeToString(k.hash.Sum(nil)[:20])) }

// CacheDir returns the cache's folder, which may not exist yet, or "" if there is no cache.
func CacheDir() string {
	switch dir := os.Getenv("OCLSIM_CACHE"); dir {
	case "off":
		return ""
	case "":
		base, err := os.UserCacheDir()
		if err != nil {
			return ""
		}
		return filepath.Join(base, "oclsim")
	default:
		return dir
	}
}

// path returns where a key's entry is kept, or "" if there is no cache.
func (k key) path() string {
	dir := CacheDir()
	if dir == "" {
		return ""
	}
	return filepath.Join(dir, "ir-"+string(k[:1]), string(k))
}

func lookUp(k key) (Output, bool) {
	path := k.path()
	data, err := os.ReadFile(path)
	if err != nil {
		return Output{}, false
	}
	stamps, out, ok := decodeEntry(k, data)
	hold, renewed := current(stamps)
	if !ok || !hold {
		return Output{}, false
	}
	if renewed {
		store(k, stamps, out)
	} else if info, err := os.Stat(path); err == nil && time.Since(info.ModTime()) > useResolution {
		_ = os.Chtimes(path, time.Time{}, time.Now())
	}
	return out, true
}

func store(k key, stamps []stamp, out Output) {
	path := k.path()
	data := encodeEntry(k, stamps, out)
	if path == "" || len(data) > 4*folderLimit {
		return
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return
	}
	trim(filepath.Dir(path), folderLimit-int64(len(data)))
	_ = atomicfile.WriteBytes(path, data)
}

// trim removes the least recently used files of a folder until the rest fit in limit bytes.
func trim(dir string, limit int64) {
	const blockSize = 4096
	entries, _ := os.ReadDir(dir)
	var files []fs.FileInfo
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil {
			files = append(files, info)
		}
	}
	slices.SortFunc(files, func(a, b fs.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	for _, file := range files {
		limit -= max(file.Size(), blockSize)
		if limit < 0 {
			_ = os.Remove(filepath.Join(dir, file.Name()))
		}
	}
}

// encodeEntry lays out a checksum and then strings, each after its length and a colon.
func encodeEntry(k key, stamps []stamp, out Output) []byte {
	fields := []string{string(k), out.IR, out.Log}
	for _, s := range stamps {
		fields = append(fields, string(s.kind), s.path, s.time, s.value)
	}
	data := make([]byte, crc32.Size, len(out.IR)+1024)
	for _, field := range fields {
		data = strconv.AppendInt(data, int64(len(field)), 10)
		data = append(data, ':')
		data = append(data, field...)
	}
	binary.LittleEndian.PutUint32(data, crc32.ChecksumIEEE(data[crc32.Size:]))
	return data
}

// decodeEntry takes over data: the strings that it returns share it.
func decodeEntry(k key, data []byte) (stamps []stamp, out Output, ok bool) {
	if len(data) <= crc32.Size || binary.LittleEndian.Uint32(data) != crc32.ChecksumIEEE(data[crc32.Size:]) {
		return nil, out, false
	}
	var fields []string
	for text := unsafe.String(&data[crc32.Size], len(data)-crc32.Size); text != ""; {
		digits, rest, _ := strings.Cut(text, ":")
		size, err := strconv.Atoi(digits)
		if err != nil || size < 0 || size > len(rest) {
			return nil, out, false
		}
		fields = append(fields, rest[:size])
		text = rest[size:]
	}
	const headFields, stampFields = 3, 4
	if len(fields)%stampFields != headFields || fields[0] != string(k) {
		return nil, out, false
	}
	for f := range slices.Chunk(fields[headFields:], stampFields) {
		stamps = append(stamps, stamp{kind: stampKind(f[0]), path: f[1], time: f[2], value: f[3]})
	}
	return stamps, Output{IR: fields[1], Log: fields[2]}, true
}
