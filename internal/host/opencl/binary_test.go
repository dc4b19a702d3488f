package opencl

import (
	"os"
	"testing"

	"github.com/oclsim/oclsim/plugins"
)

// Programs keep binaries in caches of their own. The driver of commit 924be50 wrote this one, so it
// must never be regenerated.
func TestStoredBinaryStillRuns(t *testing.T) {
	stored, err := os.ReadFile("testdata/stored.bin")
	if err != nil {
		t.Fatal(err)
	}
	h := newHost(t)
	size := uint64(len(stored))
	address := place(h, stored...)
	h.do(func(a *API) {
		h.program = a.CreateProgramWithBinary(h.context, list(h.device), &size, &address, nil)
		a.BuildProgram(h.program, anyDevice, 0, Callback{})
	})
	data := h.buffer(5, 6, 7)
	add := h.kernel("add", arg(h, data), arg(h, int32(10)))
	h.run(h.queue, add, 0, 3)
	h.expectBuffer(data, 15, 16, 17)
	h.expect()

	h.run(h.queue, add, 3, 1)
	overrun := h.expect(plugins.OutOfBounds)[0]
	equal(t, "  data[get_global_id(0)] += amount;", overrun.Locations[0].Source)
}
