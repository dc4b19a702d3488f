package devicecode_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/oclsim/oclsim/internal/front/devicecode"
	"github.com/oclsim/oclsim/internal/front/ir"
)

func TestUnitSurvivesEncoding(t *testing.T) {
	want := devicecode.Unit{Name: "a\n.cu", Arch: "sm_80", Relocatable: true, Managed: []string{"x"}, IR: "; one\n; two\n"}
	data := want.Encode()
	if size, ok := devicecode.Size(data[:devicecode.HeaderSize]); !ok || size != len(data) {
		t.Errorf("the size is %d, %t; want %d", size, ok, len(data))
	}
	got, err := devicecode.Decode(append(data, "what follows"...))
	if diff := cmp.Diff(want, got); err != nil || diff != "" {
		t.Error(err, diff)
	}
	for _, bad := range [][]byte{nil, data[:len(data)-1], data[1:]} {
		if _, err := devicecode.Decode(bad); err == nil {
			t.Errorf("%q was accepted", bad)
		}
	}
}

func TestStaticKernelsOfTwoUnitsStayApart(t *testing.T) {
	unit := func(mark, value string) devicecode.Unit {
		return devicecode.Unit{Name: value + ".cu", Relocatable: true, IR: `target triple = "nvptx64-nvidia-cuda"
			@_ZL1v = internal addrspace(1) global i32 ` + value + `
			define weak_odr ptx_kernel void @_ZL1kv` + mark + `() { ret void }`}
	}
	linked, err := devicecode.Load(unit("__intern__1f", "1"), unit("", "2"))
	if err != nil {
		t.Fatal(err)
	}
	module := ir.Of(linked.Program)
	for i := range 2 {
		if got := module.Functions[i].Name; got != linked.Symbol(i, "_ZL1kv") {
			t.Errorf("unit %d has the kernel %s", i, got)
		}
		if got := module.Globals[i].Name; got != linked.Symbol(i, "_ZL1v") {
			t.Errorf("unit %d has the variable %s", i, got)
		}
	}
	if linked.Symbol(0, "_ZL1kv") == linked.Symbol(1, "_ZL1kv") {
		t.Error("the kernels have one name")
	}
}

func FuzzDeviceCode(f *testing.F) {
	f.Add(devicecode.Unit{Name: "a.cu", Arch: "sm_80", Relocatable: true, Managed: []string{"v"}, IR: `target triple = "nvptx64-nvidia-cuda"
		@v = addrspace(1) global i32 1
		define weak_odr ptx_kernel void @k() { ret void }`}.Encode())
	f.Fuzz(func(t *testing.T, data []byte) {
		unit, err := devicecode.Decode(data)
		if err != nil {
			return
		}
		if again, err := devicecode.Decode(unit.Encode()); err != nil || again.IR != unit.IR {
			t.Errorf("%+v came back as %+v, %v", unit, again, err)
		}
		if linked, err := devicecode.Load(unit, unit); err == nil && linked.Program == nil {
			t.Error("there is neither a program nor an error")
		}
	})
}
