; Each instruction, in a spelling that LLVM 14 accepts. After "is:" is how it prints, where that differs.
target triple = "spir64"

%node = type { i32, %node*, [2 x <3 x float>] }
%packed = type <{ i8, i64 }>

@text = private unnamed_addr addrspace(2) constant [4 x i8] c"a\0A\\\00", align 1
@first = global %node { i32 -1, %node* @second, [2 x <3 x float>] zeroinitializer }
@second = global %node undef, section "data"
@small = global %packed <{ i8 255, i64 ptrtoint (%node* @first to i64) }>

declare i32 @printf(i8 addrspace(2)*, ...)

define internal spir_func i32 @"odd name"(%node* byval(%node) align 16, i8 signext) #0 {
  ret i32 0
}

define spir_kernel void @all(i32 %n, float %x, <4 x i16> %v, i32* %p, i8* %list) #0 {
entry:
  %a = alloca %node, i32 2, align 16
  %b = add nuw nsw i32 %n, -7 ; is: %b = add nsw i32 %n, -7
  %c = lshr exact i32 %b, 1 ; is: %c = lshr i32 %b, 1
  %d = fmul fast float %x, 2.500000e-01 ; is: %d = fmul float %x, 2.500000e-01
  %e = fneg float %d
  %f = fcmp nnan ult float %e, 0x3FB99999A0000000 ; is: %f = fcmp ult float %e, 0x3FB99999A0000000
  %g = icmp ult <4 x i16> %v, <i16 1, i16 2, i16 undef, i16 4>
  %h = select <4 x i1> %g, <4 x i16> %v, <4 x i16> zeroinitializer
  %i = shufflevector <4 x i16> %h, <4 x i16> undef, <2 x i32> <i32 3, i32 undef>
  %j = extractelement <2 x i16> %i, i64 0
  %k = insertelement <2 x i16> %i, i16 %j, i32 %n
  %l = bitcast <2 x i16> %k to float
  %m = fptosi float %l to i128
  %o = freeze i128 %m
  %q = getelementptr inbounds %node, %node* %a, i64 1, i32 2, i32 %n ; is: %q = getelementptr %node, %node* %a, i64 1, i32 2, i32 %n
  %r = load volatile <3 x float>, <3 x float>* %q ; is: %r = load volatile <3 x float>, <3 x float>* %q, align 16
  store atomic i32 %c, i32* %p syncscope("workgroup") release, align 4
  fence acq_rel
  %s = cmpxchg weak i32* %p, i32 0, i32 1 acquire monotonic ; is: %s = cmpxchg i32* %p, i32 0, i32 1 acquire monotonic, align 4
  %t = extractvalue { i32, i1 } %s, 1
  %u = insertvalue { i32, i1 } %s, i1 true, 1
  %w = atomicrmw volatile umax i32* %p, i32 %n seq_cst ; is: %w = atomicrmw volatile umax i32* %p, i32 %n seq_cst, align 4
  %y = va_arg i8* %list, double
  %z = addrspacecast i32* %p to i32 addrspace(4)*
  %0 = call i32 (i8 addrspace(2)*, ...) @printf(i8 addrspace(2)* getelementptr ([4 x i8], [4 x i8] addrspace(2)* @text, i64 0, i64 0), double %y)
  %1 = call spir_func i32 @"odd name"(%node* byval(%node) align 16 %a, i8 signext 1) #0 ; is: %1 = call i32 @"odd name"(%node* %a, i8 1)
  %2 = call i32 asm sideeffect "mov.u32 $0, %laneid;", "=r"() ; is: %2 = call i32 asm "mov.u32 $0, %laneid;", "=r"()
  call void @later() [ "bundle"(i32 %n) ] ; is: call void @later()
  br i1 %f, label %loop, label %done
loop:
  %count = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = sub i32 %count, 1
  switch i32 %next, label %loop [ i32 5, label %done i32 -5, label %never ]
never:
  unreachable
done:
  ret void
}

declare void @later()

attributes #0 = { nounwind alignstack=8 "uniform-work-group-size"="true" }
