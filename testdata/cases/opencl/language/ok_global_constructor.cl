// options: -cl-std=CLC++
// A program-scope object is constructed before the first launch.
int answer() { return 42; }
struct Setting {
    int value;
    Setting() : value(answer()) {}
};
global Setting setting;
kernel void run(global int *out) { *out = setting.value; }
