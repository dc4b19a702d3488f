package interp

import (
	"cmp"

	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/plugins"
)

const undoPageSize = 256

// An undoLog holds what the bytes of buffers were before a run first wrote them. It is exact to the
// byte, since others may own their neighbours.
type undoLog struct {
	pages map[undoKey]*undoPage
	// The page that was written last:
	lastKey undoKey
	last    *undoPage
}

type undoKey struct {
	root  *memory.Object
	start int64
}

type undoPage struct {
	object       *plugins.Object // through which it was first written
	written      [undoPageSize]bool
	data, shadow [undoPageSize]byte
}

// keep is called before some bytes of a buffer's binding change.
func (u *undoLog) keep(b *binding, at, size int64) {
	root, start := b.object.Buffer.Root()
	for i := at; i < at+size; i++ {
		inside := (start + i) % undoPageSize
		page := u.page(undoKey{root, start + i - inside}, b.object)
		if page.written[inside] {
			continue
		}
		page.written[inside], page.data[inside] = true, b.data[i]
		if b.shadow != nil {
			page.shadow[inside] = b.shadow[i]
		}
	}
}

func (u *undoLog) page(key undoKey, o *plugins.Object) *undoPage {
	if key == u.lastKey {
		return u.last
	}
	if u.pages == nil {
		u.pages = map[undoKey]*undoPage{}
	}
	if u.pages[key] == nil {
		u.pages[key] = &undoPage{object: o}
	}
	u.lastKey, u.last = key, u.pages[key]
	return u.last
}

// undo puts the bytes back, and leaves in the log what the run made of them.
func (u *undoLog) undo() {
	for key, page := range u.pages {
		if key.root.Released() {
			continue
		}
		data, shadow := key.root.Bytes(), key.root.ShadowIfAny()
		for i, written := range page.written {
			if !written {
				continue
			}
			at := key.start + int64(i)
			data[at], page.data[i] = page.data[i], data[at]
			if shadow != nil {
				shadow[at], page.shadow[i] = page.shadow[i], shadow[at]
			}
		}
		if shadow != nil {
			key.root.Reconsider(key.start)
		}
	}
}

// A difference is a defined byte that two runs left with other values.
type difference struct {
	object *plugins.Object
	offset int64
}

// firstDifference compares memory with what the run that was undone had made of it.
func (u *undoLog) firstDifference() (first difference, found bool) {
	for key, page := range u.pages {
		if key.root.Released() {
			continue
		}
		data := key.root.Bytes()[key.start:]
		_, start := page.object.Buffer.Root()
		for i, written := range page.written {
			if !written || page.shadow[i] != 0 || data[i] == page.data[i] {
				continue
			}
			here := difference{page.object, key.start + int64(i) - start}
			if !found || cmp.Or(cmp.Compare(here.object.ID, first.object.ID), cmp.Compare(here.offset, first.offset)) < 0 {
				first, found = here, true
			}
			break
		}
	}
	return first, found
}
