package opencl

import (
	"testing"

	"github.com/oclsim/oclsim/internal/base/arena"
	"github.com/oclsim/oclsim/internal/host/opencl/cl"
	"github.com/oclsim/oclsim/internal/host/relay"
	"github.com/oclsim/oclsim/plugins"
)

func (h *host) finish() { h.do(func(a *API) { a.Finish(h.queue) }) }

func (h *host) startRead(q, buffer Handle, into Address) (event Handle) {
	h.do(func(a *API) { a.EnqueueReadBuffer(q, buffer, cl.FALSE, 0, 4, into, Events{Result: &event}) })
	return event
}

func (h *host) startWrite(q, buffer Handle, from Address) {
	h.do(func(a *API) { a.EnqueueWriteBuffer(q, buffer, cl.FALSE, 0, 4, from, Events{}) })
}

func (h *host) startMap(buffer Handle, flags uint64) (mapped Address) {
	h.do(func(a *API) { mapped = a.EnqueueMapBuffer(h.queue, buffer, cl.FALSE, flags, 0, 4, Events{}) })
	return mapped
}

func word(address Address) *int32 { return &view[int32](address, 1)[0] }

func TestReadArrivesWhenTheHostHasWaited(t *testing.T) {
	for name, wait := range map[string]func(h *host, buffer, read Handle){
		"finish":        func(h *host, _, _ Handle) { h.finish() },
		"status":        func(h *host, _, read Handle) { h.status(read) },
		"a later call":  func(h *host, buffer, _ Handle) { h.read(h.queue, buffer, 0, 1) },
		"another queue": func(h *host, _, read Handle) { h.status(h.marker(h.newQueue(0), read)) },
		"its callback": func(h *host, _, read Handle) {
			h.do(func(a *API) { a.SetEventCallback(read, cl.COMPLETE, h.callback(func([4]uintptr) {})) })
		},
		"its buffer's end": func(h *host, buffer, _ Handle) {
			h.do(func(a *API) {
				a.SetMemObjectDestructorCallback(buffer, h.callback(func([4]uintptr) {}))
				a.ReleaseMemObject(buffer)
			})
		},
	} {
		t.Run(name, func(t *testing.T) {
			h := newHost(t)
			b, into := h.buffer(7), place[int32](h, 1)
			read := h.startRead(h.queue, b, into)
			h.do(func(a *API) { a.Flush(h.queue) })
			equal(t, 1, *word(into))
			wait(h, b, read)
			equal(t, 7, *word(into))
			h.rt.Exit()
			h.expect()
		})
	}
}

func TestHostMustLeaveBytesAloneUntilItHasWaited(t *testing.T) {
	for message, start := range map[string]func(h *host, own Address) Address{
		"source": func(h *host, own Address) Address {
			h.startWrite(h.queue, h.buffer(0), own)
			return own
		},
		"destination": func(h *host, own Address) Address {
			h.startRead(h.queue, h.buffer(0), own)
			return own
		},
		"mapped region": func(h *host, _ Address) Address { return h.startMap(h.freshBuffer(1), cl.MAP_WRITE) },
	} {
		t.Run(message, func(t *testing.T) {
			h := newHost(t)
			bytes := start(h, place[int32](h, 1))
			h.finish()
			*word(bytes) = 2
			h.expect()
			*word(start(h, place[int32](h, 1))) = 2
			h.finish()
			want := "the host changes or frees the " + message + " of clTest before it has waited for the command"
			equal(t, want, h.expect(plugins.UnorderedCommands)[0].Message)
		})
	}
}

func TestMappedBytesArriveWhenTheHostHasWaited(t *testing.T) {
	h := newHost(t)
	b, out := h.buffer(7), h.buffer(0)
	mapped := h.startMap(b, cl.MAP_READ)
	equal(t, false, *word(mapped) == 7)
	h.finish()
	equal(t, 7, *word(mapped))
	h.startMap(b, cl.MAP_READ)
	equal(t, 7, *word(mapped))

	other := h.buffer(8)
	h.startMap(other, cl.MAP_READ)
	h.run(h.queue, h.kernel("next", arg(h, out), arg(h, other)), 0, 1)
	h.expectBuffer(out, 9)
	h.expect()
}

func TestCommandsMayPassBytesThroughTheHost(t *testing.T) {
	h := newHost(t)
	from, to := h.buffer(7), h.buffer(0)
	staging := place[int32](h, 1)
	h.startWrite(h.queue, to, staging)
	h.startRead(h.queue, from, staging)
	h.startWrite(h.queue, to, staging)
	var over Handle
	h.do(func(a *API) { over = a.CreateBuffer(h.context, cl.MEM_USE_HOST_PTR, 4, staging) })
	h.run(h.queue, h.kernel("count", arg(h, over)), 0, 1)
	h.expectBuffer(to, 7)
	equal(t, 8, *word(staging))
	h.expect()

	h.startRead(h.queue, from, staging)
	h.startWrite(h.newQueue(0), to, staging)
	want := "clTest reads bytes of the host's memory that clTest writes, and nothing orders the two"
	equal(t, want, h.expect(plugins.UnorderedCommands)[0].Message)
}

func TestReadThatIsNeverWaitedFor(t *testing.T) {
	h := newHost(t)
	b := h.buffer(7)
	h.startWrite(h.queue, b, place[int32](h, 1))
	h.rt.Exit()
	h.expect()
	h.startRead(h.queue, b, place[int32](h, 1))
	h.do(func(a *API) { a.ReleaseMemObject(b) })
	h.rt.Exit()
	equal(t, "the host never waits for clTest, so it cannot have had the data", h.expect(plugins.UnorderedCommands)[0].Message)
}

func TestStoresThatLookLikePoison(t *testing.T) {
	const words = 1 << 17
	for name, test := range map[string]struct {
		write func(bytes []byte, poison []byte)
		want  []plugins.Kind
	}{
		"one word in many": {write: func(bytes, poison []byte) {
			clear(bytes)
			copy(bytes[400:], poison)
		}},
		"the pattern's byte": {write: func(bytes, poison []byte) { arena.Fill(bytes, poison[0]) }},
		"all but the last":   {func(bytes, _ []byte) { clear(bytes[:len(bytes)-4]) }, []plugins.Kind{plugins.Uninitialized}},
	} {
		t.Run(name, func(t *testing.T) {
			h := newHost(t)
			b := h.freshBuffer(words)
			h.do(func(a *API) {
				mapped := a.EnqueueMapBuffer(h.queue, b, cl.TRUE, cl.MAP_WRITE, 0, 4*words, Events{})
				test.write(hostBytes(mapped, 4*words), []byte(string(hostBytes(mapped, 4))))
				a.EnqueueUnmapMemObject(h.queue, b, mapped, Events{})
			})
			h.use(b, words)
			h.expect(test.want...)
		})
	}
}

func TestCharBesideAStoreMayLookLikePoison(t *testing.T) {
	h := newHost(t)
	h.build("kernel void k(global char *bytes) { if (bytes[4]) bytes[0] = 1; }", "")
	b := h.freshBuffer(2)
	h.do(func(a *API) {
		mapped := a.EnqueueMapBuffer(h.queue, b, cl.TRUE, cl.MAP_WRITE, 0, 8, Events{})
		*word(mapped) = 0 // and byte 4 is set to what it held
		a.EnqueueUnmapMemObject(h.queue, b, mapped, Events{})
	})
	h.run(h.queue, h.kernel("k", arg(h, b)), 0, 1)
	h.expect()
}

func TestWhereUndefinedBitsReachTheHost(t *testing.T) {
	mapFor := func(flags uint64) func(*host, Handle) {
		return func(h *host, b Handle) {
			h.do(func(a *API) { a.EnqueueMapBuffer(h.queue, b, cl.TRUE, flags, 0, 8, Events{}) })
		}
	}
	for name, test := range map[string]struct {
		then    func(h *host, b Handle)
		reaches bool
	}{
		"a lone launch":       {func(*host, Handle) {}, true},
		"a further launch":    {func(h *host, _ Handle) { h.fill(h.queue, h.buffer(0), 0, 1) }, false},
		"read":                {func(h *host, b Handle) { h.read(h.queue, b, 0, 2) }, true},
		"read of other bytes": {func(h *host, b Handle) { h.read(h.queue, b, 1, 1) }, false},
		"map for reading":     {mapFor(cl.MAP_READ), true},
		"map for writing": {func(h *host, b Handle) {
			h.read(h.queue, b, 1, 1)
			mapFor(cl.MAP_WRITE)(h, b)
		}, false},
		"read once overwritten": {func(h *host, b Handle) {
			h.fill(h.queue, b, 0, 1)
			h.read(h.queue, b, 0, 2)
		}, false},
		"read through an image": {func(h *host, b Handle) {
			image := h.image2D(2, 1)
			origin, size := &[3]uint64{}, &[3]uint64{2, 1, 1}
			h.do(func(a *API) {
				a.EnqueueCopyBufferToImage(h.queue, b, image, 0, origin, size, Events{})
				a.EnqueueReadImage(h.queue, image, cl.TRUE, origin, size, 0, 0, place[int32](h, 0, 0), Events{})
			})
		}, true},
		"copy to the host's own memory": {func(h *host, b Handle) {
			h.do(func(a *API) {
				own := a.CreateBuffer(h.context, cl.MEM_USE_HOST_PTR, 4, place[int32](h, 0))
				a.EnqueueCopyBuffer(h.queue, b, own, 0, 0, 4, Events{})
			})
		}, true},
		"SVM that is never mapped": {func(h *host, b Handle) {
			h.run(h.queue, h.kernel("next", svmArg(h.svm(1)), arg(h, b)), 0, 1)
		}, true},
		"SVM as scratch space": {func(h *host, b Handle) {
			h.run(h.queue, h.kernel("next", svmArg(h.svm(1)), arg(h, b)), 0, 1)
			h.readSVM(h.svm(1))
		}, false},
	} {
		t.Run(name, func(t *testing.T) {
			h := newHost(t)
			b := h.buffer(0, 0)
			h.run(h.queue, h.kernel("next", arg(h, b), arg(h, h.freshBuffer(1))), 0, 1)
			test.then(h, b)
			h.rt.Exit()
			if test.reaches {
				h.expect(plugins.Uninitialized)
			} else {
				h.expect()
			}
		})
	}
}

func TestOnlyStrictReportsReadsOfUnwrittenBytes(t *testing.T) {
	for strict, want := range map[bool][]plugins.Kind{false: nil, true: {plugins.Uninitialized}} {
		h := newHost(t, func(s *relay.Settings) { s.Strict = strict })
		h.read(h.queue, h.freshBuffer(2), 0, 2)
		h.expect(want...)
	}
}

func TestStoreToAMappingForReading(t *testing.T) {
	h := newHost(t)
	b := h.buffer(7)
	mapAndStore := func(value int32) {
		h.do(func(a *API) {
			mapped := a.EnqueueMapBuffer(h.queue, b, cl.TRUE, cl.MAP_READ, 0, 4, Events{})
			*word(mapped) = value
			a.EnqueueUnmapMemObject(h.queue, b, mapped, Events{})
		})
	}
	mapAndStore(7)
	h.use(b, 1)
	mapAndStore(8)
	mapAndStore(9)
	h.fill(h.queue, b, 0, 1)
	h.use(b, 1)
	h.expect()
	mapAndStore(8)
	h.use(b, 1)
	want := "kernel next reads memory that the host changed while it had it mapped only for reading"
	equal(t, want, h.expect(plugins.MappedMemory)[0].Message)
}
