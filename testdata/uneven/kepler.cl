// Finds where each body is on its orbit, in doubles. Ellipses, parabolas and hyperbolas each have their
// own equation, and Newton's method takes more steps the nearer the eccentricity is to 1.
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
uint mix32(uint x) {
  x = (x ^ x >> 16) * 0x3d4d51cbu + 0x9du;
  x = (x ^ x >> 14) * 0xa54f6e35u;
  return x ^ x >> 15;
}

#define TOLERANCE 1e-12
double onEllipse(double e, double mean) {
  double anomaly = e < 0.8 ? mean : M_PI, step;
  do {
    step = (anomaly - e * sin(anomaly) - mean) / (1 - e * cos(anomaly));
    anomaly -= step;
  } while (fabs(step) > TOLERANCE);
  return 2 * atan2(sqrt(1 + e) * sin(anomaly / 2), sqrt(1 - e) * cos(anomaly / 2));
}

double onParabola(double mean) {
  double root = cbrt(1.5 * mean + hypot(1.5 * mean, 1.0));
  return 2 * atan(root - 1 / root);
}

double onHyperbola(double e, double mean) {
  double anomaly = log(2 * mean / e + 1.8), step;
  do {
    step = (e * sinh(anomaly) - anomaly - mean) / (e * cosh(anomaly) - 1);
    anomaly -= step;
  } while (fabs(step) > TOLERANCE);
  return 2 * atan(sqrt((e + 1) / (e - 1)) * tanh(anomaly / 2));
}

kernel void kepler(global const uint *bodies, global double2 *positions, double time) {
  size_t g = get_global_id(0);
  uint h = mix32(bodies[g]);
  double e = (h & 1023) / 700.0, perihelion = 0.5 + (h >> 10 & 1023) / 256.0;
  double mean = time * (1 + (h >> 20)) / 4096 * pow(perihelion, -1.5);
  double angle;
  if (fabs(e - 1) < 0.01) {
    e = 1;
    angle = onParabola(mean);
  } else if (e < 1) {
    angle = onEllipse(e, fmod(mean, 2 * M_PI));
  } else {
    angle = onHyperbola(e, mean);
  }
  double radius = perihelion * (1 + e) / (1 + e * cos(angle));
  positions[g] = radius * (double2)(cos(angle), sin(angle));
}
