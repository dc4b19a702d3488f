package oclsim

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"sync/atomic"

	"github.com/oclsim/oclsim/internal/base/usertext"
	"github.com/oclsim/oclsim/internal/device"
	"github.com/oclsim/oclsim/interp"
	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/program"
)

// A binding is the arguments of one launch. Its owner must call release.
type binding struct {
	program *Program
	kernel  *program.Kernel
	args    []interp.Arg // of the parameters, then of members
	members []boundMember
	owned   []*memory.Object        // that hold members
	lasting map[*memory.Object]bool // those of the buffers
	slices  []boundSlice
	entered []*lifetime    // of the buffers
	chained []*atomic.Bool // of the buffers
}

type boundSlice struct {
	*slice
	index int // in args
}

func (b *binding) bind(args []Arg) error {
	k := b.kernel
	if len(args) != len(k.Params) {
		return fmt.Errorf("kernel %s takes %s, not %d: %v", k.Name, usertext.Count(len(k.Params), "argument"), len(args), k.Params)
	}
	b.args = make([]interp.Arg, len(args))
	b.lasting = map[*memory.Object]bool{}
	for i, p := range k.Params {
		if err := b.bindOne(args[i], p); err != nil {
			return fmt.Errorf("argument %d of kernel %s, %v: %w", i, k.Name, p, err)
		}
	}
	if err := b.copyIn(); err != nil {
		return err
	}
	return b.storeMembers()
}

func (b *binding) bindOne(arg Arg, p *program.Param) error {
	if arg == nil {
		return checkKind(p, program.BufferParam)
	}
	return arg.bind(b, p)
}

func (b *binding) objectOf(s boundSlice) *memory.Object { return b.args[s.index].Object }

// argsByKind says what each kind of parameter takes.
var argsByKind = [...]string{
	program.ValueParam:   "a Value",
	program.BufferParam:  "a Buffer, or a slice through In, Out or InOut",
	program.LocalParam:   "a size through Local",
	program.ImageParam:   "a Buffer from NewImage",
	program.SamplerParam: "a Sampler",
}

func checkKind(p *program.Param, given program.ParamKind) error {
	if p.Kind == given {
		return nil
	}
	return errors.New("it takes " + argsByKind[p.Kind])
}

type layoutKey struct {
	param *program.Param
	given reflect.Type
}

// takes returns an error unless p is of the given kind, and its type lies in memory as t does.
func (b *binding) takes(p *program.Param, kind program.ParamKind, t reflect.Type) error {
	if err := checkKind(p, kind); err != nil {
		return err
	}
	if isMember(b.kernel, p) {
		return checkLayout(b.kernel, p, t)
	}
	verdict, known := b.program.layouts.Load(layoutKey{p, t})
	if !known {
		verdict = checkLayout(b.kernel, p, t)
		b.program.layouts.Store(layoutKey{p, t}, verdict)
	}
	err, _ := verdict.(error)
	return err
}

// copyIn makes one object for each run of slices that overlap.
func (b *binding) copyIn() error {
	slices.SortFunc(b.slices, func(x, y boundSlice) int { return cmp.Compare(x.start(), y.start()) })
	for rest := b.slices; len(rest) > 0; {
		n, end := 1, rest[0].end()
		for ; n < len(rest) && rest[n].start() < end; n++ {
			end = max(end, rest[n].end())
		}
		if err := b.copyOverlapping(rest[:n], int64(end-rest[0].start())); err != nil {
			return err
		}
		rest = rest[n:]
	}
	return nil
}

// copyOverlapping makes each slice a part of one object. Bytes are initialised if any slice reads them.
func (b *binding) copyOverlapping(run []boundSlice, size int64) error {
	whole, err := memory.New(size)
	if err != nil {
		return err
	}
	for _, s := range run {
		object := whole
		if len(run) > 1 {
			object = whole.Part(int64(s.start()-run[0].start()), int64(len(s.bytes)))
		}
		b.args[s.index].Object = object
		copy(object.Bytes(), s.bytes)
		if !s.written {
			object.Mode = memory.ReadOnly
		}
		if !s.read {
			err = cmp.Or(err, object.Undefine())
		}
	}
	for _, s := range run {
		if s.read {
			b.objectOf(s).Define(0, int64(len(s.bytes)))
		}
	}
	return err
}

// reachHost returns the findings for the slices that are copied back, and leaves those for the
// buffers of a chained launch to their Read.
func (b *binding) reachHost(options device.Options) (findings []Finding) {
	if !options.Chained && !options.Strict {
		return nil
	}
	if options.Chained {
		for _, chained := range b.chained {
			chained.Store(true)
		}
	}
	for _, s := range b.slices {
		if object := b.objectOf(s); s.written && !object.Released() {
			findings = append(findings, device.ReachHost(object, 0, object.Size(), options)...)
		}
	}
	if !options.Chained { // a lone launch has reported what it stored
		findings = slices.DeleteFunc(findings, func(f Finding) bool { return f.Kernel != "" })
	}
	for i := range findings {
		findings[i].Kernel = b.kernel.Name
	}
	return findings
}

func (b *binding) copyOut() {
	for _, s := range b.slices {
		if s.written && !b.objectOf(s).Released() {
			copy(s.bytes, b.objectOf(s).Bytes())
		}
	}
}

func (b *binding) release() {
	for _, s := range b.slices {
		if object := b.objectOf(s); object != nil {
			whole, _ := object.Root()
			object.Release()
			whole.Release()
		}
	}
	for _, object := range b.owned {
		object.Release()
	}
	for _, life := range b.entered {
		life.leave()
	}
}
