package repl

import (
	"slices"
	"strings"

	"github.com/oclsim/oclsim/internal/debug/debugger"
	"github.com/oclsim/oclsim/memory"
)

// The table of commands. After a change, go test -update rewrites the manual's reference from it.

const (
	breakUsage   = "[LOCATION] [workitem X Y Z] [if CONDITION]"
	watchUsage   = "EXPRESSION [workitem X Y Z] [if CONDITION]"
	memoryUsage  = "[ADDRESS [BYTES]]"
	memoryDetail = "ADDRESS is a hexadecimal number or a pointer, such as &out[4]. " +
		"Without one, the start of every object is shown. An uninitialised byte is ??."
)

func allSections() []section {
	return []section{
		{title: "Running", commands: runningCommands()},
		{title: "Going backwards", commands: reverseCommands()},
		{title: "Breakpoints", commands: breakpointCommands()},
		{title: "Work-items and frames", commands: placeCommands()},
		{title: "Values and code", commands: valueCommands()},
		{title: "The session", commands: sessionCommands()},
	}
}

func runningCommands() []command {
	return []command{
		{
			name: "continue", usage: "[N]", aliases: "c run r",
			summary: "Run to a breakpoint, a watchpoint, a finding or the end",
			repeats: true,
			details: "With N, it stops only at the Nth breakpoint. Ctrl-C comes back to the prompt.",
			run:     move(debugger.Continue),
		},
		{
			name: "step", usage: "[N]", aliases: "s",
			summary: "Run the chosen work-item to its next line, going into calls",
			repeats: true,
			details: "The other work-items move as far as they must. " +
				"Their breakpoints do not stop a step, but their findings and watchpoints do.",
			run: move(debugger.Step),
		},
		{
			name: "next", usage: "[N]", aliases: "n",
			summary: "Step, going over calls",
			repeats: true,
			run:     move(debugger.Next),
		},
		{
			name: "stepi", usage: "[N]", aliases: "si",
			summary: "Run one instruction of the IR",
			repeats: true,
			run:     move(debugger.StepInstruction),
		},
		{
			name: "finish", aliases: "fin",
			summary: "Run until the selected frame returns",
			repeats: true,
			run:     move(debugger.Finish),
		},
	}
}

func reverseCommands() []command {
	return []command{
		{
			name: "reverse-continue", usage: "[N]", aliases: "rc",
			summary: "Go back to the last breakpoint, watchpoint or finding",
			repeats: true,
			run:     moveBack(debugger.Continue),
		},
		{
			name: "reverse-step", usage: "[N]", aliases: "rs",
			summary: "Go back a line, into calls",
			repeats: true,
			run:     moveBack(debugger.Step),
		},
		{
			name: "reverse-next", usage: "[N]", aliases: "rn",
			summary: "Go back a line, over calls",
			repeats: true,
			run:     moveBack(debugger.Next),
		},
		{
			name: "reverse-stepi", usage: "[N]", aliases: "rsi",
			summary: "Go back one instruction",
			repeats: true,
			run:     moveBack(debugger.StepInstruction),
		},
		{
			name: "reverse-finish", aliases: "rfin",
			summary: "Go back to the call of the selected frame",
			repeats: true,
			run:     moveBack(debugger.Finish),
		},
		{
			name: "last-write", usage: "EXPRESSION", aliases: "who",
			summary:  "Go back to the last write of a place, and choose the work-item that made it",
			details:  "The place is a variable, an element, or an address: *0x1000400000010. The run stops just before the write.",
			run:      (*REPL).lastWrite,
			complete: variableNames,
		},
		{
			name:    "other",
			summary: "Go to the other access of the latest race; a second time, come back",
			details: "After a barrier's divergence, it chooses a work-item that is elsewhere.",
			run:     move(debugger.OtherAccess),
		},
		{
			name:    "restart",
			summary: "Go back to the start of the launch",
			run:     move(debugger.Restart),
		},
	}
}

func breakpointCommands() []command {
	return []command{
		{
			name: "break", usage: breakUsage, aliases: "b",
			summary: "Stop at LINE, FILE:LINE or FUNCTION; without one, at this line",
			details: "Work-items that arrive together share one stop. " +
				"If CONDITION holds for only some of them, each of those has its own.",
			run:      (*REPL).breakAt,
			complete: locationNames,
		},
		{
			name: "tbreak", usage: breakUsage,
			summary:  "Set a breakpoint that stops once",
			run:      (*REPL).breakOnce,
			complete: locationNames,
		},
		{
			name: "watch", usage: watchUsage,
			summary:  "Stop when any work-item changes a variable or a place in memory",
			details:  "The place is worked out once, for the chosen work-item: watch out[i] goes on watching the same element.",
			run:      setWatchpoint(debugger.WatchChanges),
			complete: variableNames,
		},
		{
			name: "rwatch", usage: watchUsage,
			summary:  "Stop when it is read",
			run:      setWatchpoint(debugger.WatchReads),
			complete: variableNames,
		},
		{
			name: "awatch", usage: watchUsage,
			summary:  "Stop when it is read or written",
			run:      setWatchpoint(debugger.WatchAccesses),
			complete: variableNames,
		},
		{
			name: "delete", usage: "[N...]", aliases: "d",
			summary: "Delete breakpoints and watchpoints; without numbers, all",
			run:     forBreakpoints((*debugger.Session).Delete),
		},
		{
			name: "disable", usage: "[N...]",
			summary: "Turn them off",
			run:     enable(false),
		},
		{
			name: "enable", usage: "[N...]",
			summary: "Turn them on again",
			run:     enable(true),
		},
		{
			name: "catch", usage: "launch [off]",
			summary:  "Stop before the first line of every launch",
			run:      (*REPL).catch,
			complete: func(*REPL, string) []string { return []string{"launch", "off"} },
		},
	}
}

func placeCommands() []command {
	return []command{
		{
			name: "workitem", usage: "[X Y Z [group X Y Z]]", aliases: "wi thread", cudaName: "thread",
			summary: "Choose a work-item by its global id, or by its id within a group and the id of that group",
			details: "Y and Z may be left out. If it has not started, the run goes on to its first line. " +
				"If it has finished, the run goes back to its last.",
			run: (*REPL).workitem,
		},
		{
			name: "cuda", usage: "[block X,Y,Z] [thread X,Y,Z] [warp N] [lane N] [kernel 0]",
			summary: "Choose a work-item as cuda-gdb does",
			details: "What is left out stays as it is. Without numbers, it shows the coordinates that are named. " +
				"The commands info cuda threads, blocks and kernels show the whole launch.",
			run:      (*REPL).cuda,
			complete: func(*REPL, string) []string { return slices.Clone(coordinateNames) },
		},
		{
			name: "workitems", aliases: "threads", cudaName: "threads",
			summary: "Show where each work-item of the group stands",
			run:     (*REPL).workitems,
		},
		{
			name: "backtrace", aliases: "bt where",
			summary: "Show the chosen work-item's calls",
			run:     (*REPL).backtrace,
		},
		{
			name: "frame", usage: "[N]", aliases: "f",
			summary: "Select a frame, or show the selected one",
			run:     (*REPL).selectFrame,
		},
		{
			name: "up", usage: "[N]",
			summary: "Select the caller's frame",
			repeats: true,
			run:     moveFrame(+1),
		},
		{
			name: "down", usage: "[N]",
			summary: "Select the frame that it called",
			repeats: true,
			run:     moveFrame(-1),
		},
	}
}

func valueCommands() []command {
	return []command{
		{
			name: "print", usage: "[/FORMAT] EXPRESSION...", aliases: "p",
			summary: "Show the values of C expressions",
			details: "They may have members, subscripts, pointers, swizzles, arithmetic, casts, " +
				"a[0]@8, %registers, get_global_id(0) and threadIdx.x. " +
				"FORMAT is x, d, u, o, t (binary) or c.",
			run:      (*REPL).print,
			complete: variableNames,
		},
		{
			name: "table", usage: "[/FORMAT] EXPRESSION...", aliases: "t",
			summary:  "Show them for every work-item of the group",
			run:      (*REPL).table,
			complete: variableNames,
		},
		{
			name: "whatis", usage: "EXPRESSION", aliases: "ptype",
			summary:  "Show an expression's type",
			run:      (*REPL).whatis,
			complete: variableNames,
		},
		{
			name: "x", usage: "[/NFU] [ADDRESS]",
			summary: "Show N units of memory of any space, as gdb does; again, the next ones",
			details: "F is a format of print, f (floating point), a (address) or s (string). " +
				"U is b, h, w or g, for 1, 2, 4 or 8 bytes. Both stay until they are changed. An uninitialised unit is ??.",
			repeats:  true,
			run:      (*REPL).examine,
			complete: variableNames,
		},
		{
			name: "gmem", usage: memoryUsage, aliases: "gm",
			summary:  "Show bytes of global and constant memory",
			details:  memoryDetail,
			run:      showMemory(memory.Global),
			complete: variableNames,
		},
		{
			name: "lmem", usage: memoryUsage, aliases: "lm smem", cudaName: "smem",
			summary:  "Show bytes of the memory that the group shares",
			details:  "It is written like gmem.",
			run:      showMemory(memory.Local),
			complete: variableNames,
		},
		{
			name: "pmem", usage: memoryUsage, aliases: "pm",
			summary:  "Show bytes of the work-item's own memory",
			details:  "It is written like gmem.",
			run:      showMemory(memory.Private),
			complete: variableNames,
		},
		{
			name: "list", usage: "[LOCATION | FIRST,LAST | -]", aliases: "l",
			summary:  "Show ten lines of source; again, the next ten; with -, the ten before",
			repeats:  true,
			run:      (*REPL).list,
			complete: locationNames,
		},
		{
			name: "disassemble", usage: "[FUNCTION]", aliases: "disas",
			summary:  "Show the IR of this line, or of a whole function",
			run:      (*REPL).disassemble,
			complete: locationNames,
		},
	}
}

func sessionCommands() []command {
	return []command{
		{
			name: "info", usage: "[TOPIC]", aliases: "i",
			summary:  "Describe the launch, or one of: " + strings.Join(topicNames(nil, ""), ", "),
			run:      (*REPL).info,
			complete: topicNames,
		},
		{
			name: "help", usage: "[COMMAND]", aliases: "h",
			summary:  "List the commands, or describe one",
			run:      (*REPL).help,
			complete: commandNames,
		},
		{
			name:    "detach",
			summary: "Run to the end without the debugger",
			run:     move(debugger.Detach),
		},
		{
			name: "quit", aliases: "q exit",
			summary: "Stop here, and report what has been found",
			run:     move(debugger.Quit),
		},
	}
}
