package opencl

import (
	"testing"

	"github.com/oclsim/oclsim/internal/host/opencl/cl"
	"github.com/oclsim/oclsim/plugins"
)

func TestBufferOverSVMHasTheHostsAddress(t *testing.T) {
	h := newHost(t)
	h.build(`kernel void k(global ulong *slots, global char *whole, global char *part, int index) {
		slots[0] = (ulong)whole;
		slots[1] = (ulong)part;
		part[index] = 1;
	}`, "")
	svm, slots := h.svm(256), place[Address](h, 0, 0)
	var table, whole, part Handle
	h.do(func(a *API) {
		table = a.CreateBuffer(h.context, cl.MEM_USE_HOST_PTR, 16, slots)
		whole = a.CreateBuffer(h.context, cl.MEM_USE_HOST_PTR, 1024, svm)
		part = a.CreateSubBuffer(whole, 0, cl.BUFFER_CREATE_TYPE_REGION, &[2]uint64{256, 128})
	})
	storeAt := func(index int32) {
		h.run(h.queue, h.kernel("k", arg(h, table), arg(h, whole), arg(h, part), arg(h, index)), 0, 1)
	}
	storeAt(127)
	equal(t, []Address{svm, svm + 256}, view[Address](slots, 2))
	h.expect()
	storeAt(128)
	h.expect(plugins.OutOfBounds)
}
