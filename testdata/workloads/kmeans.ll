; ModuleID = 'kmeans.cl'
source_filename = "kmeans.cl"
target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024"
target triple = "spir64"

; Function Attrs: convergent nofree norecurse nounwind
define dso_local spir_kernel void @kmeans(float addrspace(1)* nocapture noundef readonly %0, float addrspace(1)* nocapture noundef readonly %1, i32 addrspace(1)* nocapture noundef writeonly %2, i32 noundef %3, i32 noundef %4, i32 noundef %5) local_unnamed_addr #0 !kernel_arg_addr_space !4 !kernel_arg_access_qual !5 !kernel_arg_type !6 !kernel_arg_base_type !6 !kernel_arg_type_qual !7 !kernel_arg_name !8 {
  %7 = tail call spir_func i64 @_Z13get_global_idj(i32 noundef 0) #3
  %8 = trunc i64 %7 to i32
  %9 = icmp slt i32 %8, %3
  br i1 %9, label %10, label %50

10:                                               ; preds = %6
  %11 = icmp sgt i32 %4, 0
  br i1 %11, label %12, label %20

12:                                               ; preds = %10
  %13 = icmp sgt i32 %5, 0
  br label %14

14:                                               ; preds = %12, %24
  %15 = phi i32 [ 0, %12 ], [ %28, %24 ]
  %16 = phi i32 [ 0, %12 ], [ %29, %24 ]
  %17 = phi float [ 0x47EFFFFFE0000000, %12 ], [ %27, %24 ]
  br i1 %13, label %18, label %24

18:                                               ; preds = %14
  %19 = mul nsw i32 %16, %5
  br label %31

20:                                               ; preds = %24, %10
  %21 = phi i32 [ 0, %10 ], [ %28, %24 ]
  %22 = sext i32 %8 to i64
  %23 = getelementptr inbounds i32, i32 addrspace(1)* %2, i64 %22
  store i32 %21, i32 addrspace(1)* %23, align 4, !tbaa !9
  br label %50

24:                                               ; preds = %31, %14
  %25 = phi float [ 0.000000e+00, %14 ], [ %47, %31 ]
  %26 = fcmp olt float %25, %17
  %27 = select i1 %26, float %25, float %17
  %28 = select i1 %26, i32 %16, i32 %15
  %29 = add nuw nsw i32 %16, 1
  %30 = icmp slt i32 %29, %4
  br i1 %30, label %14, label %20

31:                                               ; preds = %18, %31
  %32 = phi i32 [ 0, %18 ], [ %48, %31 ]
  %33 = phi float [ 0.000000e+00, %18 ], [ %47, %31 ]
  %34 = mul nsw i32 %32, %3
  %35 = add nsw i32 %34, %8
  %36 = sext i32 %35 to i64
  %37 = getelementptr inbounds float, float addrspace(1)* %0, i64 %36
  %38 = load float, float addrspace(1)* %37, align 4, !tbaa !13
  %39 = fptosi float %38 to i32
  %40 = srem i32 %39, 251
  %41 = sitofp i32 %40 to float
  %42 = add nsw i32 %32, %19
  %43 = sext i32 %42 to i64
  %44 = getelementptr inbounds float, float addrspace(1)* %1, i64 %43
  %45 = load float, float addrspace(1)* %44, align 4, !tbaa !13
  %46 = fsub float %41, %45
  %47 = tail call float @llvm.fmuladd.f32(float %46, float %46, float %33)
  %48 = add nuw nsw i32 %32, 1
  %49 = icmp slt i32 %48, %5
  br i1 %49, label %31, label %24

50:                                               ; preds = %6, %20
  ret void
}

; Function Attrs: convergent mustprogress nofree nounwind readnone willreturn
declare dso_local spir_func i64 @_Z13get_global_idj(i32 noundef) local_unnamed_addr #1

; Function Attrs: mustprogress nofree nosync nounwind readnone speculatable willreturn
declare float @llvm.fmuladd.f32(float, float, float) #2

attributes #0 = { convergent nofree norecurse nounwind "frame-pointer"="all" "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "uniform-work-group-size"="true" }
attributes #1 = { convergent mustprogress nofree nounwind readnone willreturn "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" }
attributes #2 = { mustprogress nofree nosync nounwind readnone speculatable willreturn }
attributes #3 = { convergent nounwind readnone willreturn }

!llvm.module.flags = !{!0, !1}
!opencl.ocl.version = !{!2}
!opencl.spir.version = !{!2}
!llvm.ident = !{!3}

!0 = !{i32 1, !"wchar_size", i32 4}
!1 = !{i32 7, !"frame-pointer", i32 2}
!2 = !{i32 1, i32 2}
!3 = !{!"Debian clang version 14.0.6"}
!4 = !{i32 1, i32 1, i32 1, i32 0, i32 0, i32 0}
!5 = !{!"none", !"none", !"none", !"none", !"none", !"none"}
!6 = !{!"float*", !"float*", !"int*", !"int", !"int", !"int"}
!7 = !{!"const", !"const", !"", !"", !"", !""}
!8 = !{!"features", !"centres", !"membership", !"points", !"clusters", !"dimensions"}
!9 = !{!10, !10, i64 0}
!10 = !{!"int", !11, i64 0}
!11 = !{!"omnipotent char", !12, i64 0}
!12 = !{!"Simple C/C++ TBAA"}
!13 = !{!14, !14, i64 0}
!14 = !{!"float", !11, i64 0}
