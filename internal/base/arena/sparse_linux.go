package arena

import (
	"bytes"
	"unsafe"

	"golang.org/x/sys/unix"
)

// unreserved keeps the system from counting a mapping against its memory before it is touched.
const unreserved = unix.MAP_NORESERVE

// templateSize is that of the file which fillLazily maps again and again.
const templateSize = 4 << 20

// fillLazily makes whole pages read as one value, at no cost until they are written. It reports
// whether it could.
func fillLazily(pages []byte, value byte) bool {
	const access, inPlace = unix.PROT_READ | unix.PROT_WRITE, unix.MAP_PRIVATE | unix.MAP_FIXED | unreserved
	if value == 0 {
		_, err := unix.MmapPtr(-1, 0, unsafe.Pointer(&pages[0]), uintptr(len(pages)), access, inPlace|unix.MAP_ANON)
		return err == nil
	}
	file, err := unix.MemfdCreate("oclsim", unix.MFD_CLOEXEC)
	if err != nil {
		return false
	}
	defer func() { _ = unix.Close(file) }() // the mappings outlive it
	if written, _ := unix.Write(file, bytes.Repeat([]byte{value}, templateSize)); written != templateSize {
		return false
	}
	for at := 0; at < len(pages) && err == nil; at += templateSize {
		_, err = unix.MmapPtr(file, 0, unsafe.Pointer(&pages[at]), uintptr(min(templateSize, len(pages)-at)), access, inPlace)
	}
	return err == nil
}
