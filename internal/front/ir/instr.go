package ir

// Opcode names an instruction. The comments give the order of Instr.Args.
type Opcode uint8

// The instructions.
const (
	Ret         Opcode = iota // [value]
	Br                        // [condition]; Blocks: the target, or then and else
	Switch                    // value, cases...; Blocks: default, one for each case
	Unreachable               //
	FNeg                      // x
	Add                       // x, y, as for all up to FRem
	Sub
	Mul
	UDiv
	SDiv
	URem
	SRem
	Shl
	LShr
	AShr
	And
	Or
	Xor
	FAdd
	FSub
	FMul
	FDiv
	FRem
	Trunc // x, as for all up to AddrSpaceCast
	ZExt
	SExt
	FPTrunc
	FPExt
	FPToUI
	FPToSI
	UIToFP
	SIToFP
	PtrToInt // and ptrtoaddr
	IntToPtr
	BitCast
	AddrSpaceCast
	ICmp           // x, y; Pred
	FCmp           // x, y; Pred
	Select         // condition, x, y
	Phi            // one value for each of Blocks
	Freeze         // x
	ExtractElement // vector, index
	InsertElement  // vector, element, index
	ShuffleVector  // x, y; Indices is the mask, with -1 for undef
	ExtractValue   // aggregate; Indices
	InsertValue    // aggregate, element; Indices
	Alloca         // [count]; Elem
	Load           // pointer
	Store          // value, pointer
	GetElementPtr  // pointer, indices...; Elem
	Fence          //
	CmpXchg        // pointer, expected, new
	AtomicRMW      // pointer, value; Name is the operation by name: "add", "umax", "uinc_wrap"
	Call           // callee, arguments...; Elem is the Func type; metadata arguments are left out
	VAArg          // list
	Unsupported    // parsed but never run, such as invoke; Name is its opcode
)

// IsBinary reports whether an opcode is arithmetic on two operands of the result's type.
func (op Opcode) IsBinary() bool { return op >= Add && op <= FRem }

// IsCast reports whether an opcode is a conversion.
func (op Opcode) IsCast() bool { return op >= Trunc && op <= AddrSpaceCast }

func (op Opcode) isTerminator() bool {
	return op == Ret || op == Br || op == Switch || op == Unreachable
}

// Predicate is the comparison of an ICmp or FCmp.
type Predicate uint8

// The predicates. Those of FCmp are LLVM's bit sets: 1 equal, 2 greater, 4 less, 8 unordered.
const (
	FalsePred Predicate = iota
	OEQ
	OGT
	OGE
	OLT
	OLE
	ONE
	ORD
	UNO
	UEQ
	UGT
	UGE
	ULT
	ULE
	UNE
	TruePred
	IntEQ
	IntNE
	IntUGT
	IntUGE
	IntULT
	IntULE
	IntSGT
	IntSGE
	IntSLT
	IntSLE
)

// Ordering is the memory order of an atomic instruction.
type Ordering uint8

// The orderings; unordered is read as Monotonic.
const (
	NotAtomic Ordering = iota
	Monotonic
	Acquire
	Release
	AcqRel
	SeqCst
)

// Instr is an instruction, and the value that it yields.
type Instr struct {
	Op           Opcode
	Pred         Predicate
	Ordering     Ordering
	FailOrdering Ordering // CmpXchg
	Volatile     bool
	NoSignedWrap bool
	ID           int
	Align        int    // Alloca and memory accesses; the type's own where the text states none
	Result       string // without the %; a number for an unnamed value; empty for void
	Name         string // see AtomicRMW and Unsupported; the syncscope is in SyncScope
	SyncScope    string
	Typ          *Type
	Elem         *Type
	Args         []Value
	Blocks       []*Block
	Indices      []int
	ArgAttrs     []ArgAttr // Call: nil, or one for each argument after the callee
	Block        *Block
	Loc          *Loc      // nil without debug information
	Bindings     []Binding // the debug records and intrinsic calls that stand just before it
	Pos          Pos
}

// ArgAttr holds the attributes of a call's argument that change its meaning.
type ArgAttr struct {
	ByVal *Type
	Align int
}

// Type returns the type of the result.
func (in *Instr) Type() *Type { return in.Typ }

// IsTerminator reports whether the instruction ends a block.
func (in *Instr) IsTerminator() bool {
	if in.Op == Unsupported {
		return in.Name != "landingpad" && in.Name != "catchpad" && in.Name != "cleanuppad"
	}
	return in.Op.isTerminator()
}
