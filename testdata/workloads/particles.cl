// An array of structs updated in place through helpers: gravity, drag and bounces.
typedef struct {
  float x, y, z;
} Vec;
typedef struct {
  Vec position, velocity;
  float mass, bounces;
} Particle;

Vec along(Vec from, Vec direction, float t) {
  Vec to = {from.x + t * direction.x, from.y + t * direction.y, from.z + t * direction.z};
  return to;
}
void advance(Particle *p, float dt) {
  Vec gravity = {0, -8, 0};
  p->velocity = along(along(p->velocity, p->velocity, -0.125f), gravity, dt);
  p->position = along(p->position, p->velocity, dt);
  if (p->position.y < 0) {
    p->position.y = -p->position.y;
    p->velocity.y *= -0.5f;
    p->bounces += 1;
  }
}
kernel void particles(global Particle *all, int steps) {
  size_t i = get_global_id(0);
  Particle p = all[i];
  p.position.y = (int)p.position.y % 37;
  p.velocity.y = (int)p.velocity.y % 11 - 5;
  for (int s = 0; s < steps; s++)
    advance(&p, 0.5f);
  all[i] = p;
}
