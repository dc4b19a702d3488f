// argp for one parser with no children. It is linked to a program that declares argp_parse.
//
// Options are handed to the parser first. The other words move to the end of argv, in their order,
// and follow as arguments. With ARGP_IN_ORDER nothing moves.
#include <argp.h>
#include <stdlib.h>
#include <string.h>

enum { USAGE_STATUS = 64 };

__OCLSIM_REPLACEABLE const char *argp_program_version = NULL;

static error_t send_key(struct argp_state *state, int key, char *arg) {
  argp_parser_t parser = state->root_argp->parser;
  return parser ? parser(key, arg, state) : ARGP_ERR_UNKNOWN;
}

// Sends a key that the parser need not know.
static error_t notify(struct argp_state *state, int key) {
  error_t error = send_key(state, key, NULL);
  return error == ARGP_ERR_UNKNOWN ? 0 : error;
}

static void leave(const struct argp_state *state, int status) {
  if (!(state->flags & ARGP_NO_EXIT))
    exit(status);
}

static error_t reject(const struct argp_state *state, const char *problem, const char *word) {
  argp_error(state, "%s '%s'", problem, word);
  return EINVAL;
}

static int is_option(const struct argp_option *o) { return o && (o->name || o->key || o->doc || o->group); }

static int has_letter(const struct argp_option *o) { return !(o->flags & OPTION_DOC) && isprint(o->key); }

// Returns the option that an alias stands for.
static const struct argp_option *unaliased(const struct argp_option *o) {
  while (o->flags & OPTION_ALIAS)
    o--;
  return o;
}

static void print_usage(const struct argp_state *state, FILE *to) {
  const char *arguments = state->root_argp->args_doc;
  fprintf(to, "Usage: %s [OPTION...]%s%s\n", state->name, arguments ? " " : "", arguments ? arguments : "");
}

static void print_help(const struct argp_state *state) {
  FILE *to = state->out_stream;
  print_usage(state, to);
  if (state->root_argp->doc)
    fprintf(to, "%s\n", state->root_argp->doc);
  for (const struct argp_option *o = state->root_argp->options; is_option(o); o++) {
    if (o->flags & OPTION_HIDDEN)
      continue;
    if (has_letter(o))
      fprintf(to, "  -%c", o->key);
    if (o->name)
      fprintf(to, "  --%s", o->name);
    if (o->arg)
      fprintf(to, " %s", o->arg);
    fprintf(to, "\t%s\n", o->doc ? o->doc : "");
  }
}

__OCLSIM_REPLACEABLE void argp_usage(const struct argp_state *state) {
  if (state->flags & ARGP_NO_ERRS)
    return;
  print_usage(state, state->err_stream);
  leave(state, USAGE_STATUS);
}

// Answers an option that the program does not list: one of argp's own, or a mistake.
static error_t unlisted_option(struct argp_state *state, const char *word) {
  int helps = !(state->flags & ARGP_NO_HELP);
  if (helps && (!strcmp(word, "--help") || !strcmp(word, "-?")))
    print_help(state);
  else if (helps && !strcmp(word, "--usage"))
    print_usage(state, state->out_stream);
  else if (helps && argp_program_version && (!strcmp(word, "--version") || !strcmp(word, "-V")))
    fprintf(state->out_stream, "%s\n", argp_program_version);
  else
    return reject(state, "unknown or ambiguous option", word);
  leave(state, 0);
  return 0;
}

// Sends an option, with the value that is attached to it or else, if it needs one, the next word.
static error_t send_option(struct argp_state *state, const struct argp_option *o, char *value, const char *word) {
  const struct argp_option *real = unaliased(o);
  if (value && !real->arg)
    return reject(state, "no value may follow option", word);
  if (!value && real->arg && !(real->flags & OPTION_ARG_OPTIONAL)) {
    if (state->next == state->argc)
      return reject(state, "a value must follow option", word);
    value = state->argv[state->next++];
  }
  error_t error = send_key(state, o->key ? o->key : real->key, value);
  return error == ARGP_ERR_UNKNOWN ? reject(state, "the parser does not know option", word) : error;
}

// A name may be cut short, as long as only one option starts so.
static error_t long_option(struct argp_state *state, char *word) {
  char *name = word + 2;
  size_t length = strcspn(name, "=");
  char *value = name[length] ? name + length + 1 : NULL;
  const struct argp_option *found = NULL;
  int matches = 0;
  for (const struct argp_option *o = state->root_argp->options; is_option(o); o++) {
    if (!o->name || o->flags & OPTION_DOC || strncmp(o->name, name, length))
      continue;
    if (!o->name[length])
      return send_option(state, o, value, word);
    found = o;
    matches++;
  }
  return matches == 1 ? send_option(state, found, value, word) : unlisted_option(state, word);
}

static error_t short_options(struct argp_state *state, char *word) {
  for (char *letter = word + 1; *letter; letter++) {
    const struct argp_option *o = state->root_argp->options;
    while (is_option(o) && !(has_letter(o) && o->key == *letter))
      o++;
    if (!is_option(o))
      return unlisted_option(state, word);
    if (unaliased(o)->arg)
      return send_option(state, o, letter[1] ? letter + 1 : NULL, word);
    error_t error = send_option(state, o, NULL, word);
    if (error)
      return error;
  }
  return 0;
}

// Sends the next word as an argument or, if the parser declines it, all that are left.
static error_t send_argument(struct argp_state *state) {
  int first = state->next++;
  error_t error = send_key(state, ARGP_KEY_ARG, state->argv[first]);
  if (error == ARGP_ERR_UNKNOWN) {
    state->next = first;
    error = send_key(state, ARGP_KEY_ARGS, NULL);
    if (!error && state->next == first)
      state->next = state->argc;
  }
  if (!error)
    state->arg_num += state->next - first;
  return error;
}

// Moves the words of an option, from start up to the next, before the arguments that were passed over.
static void move_before(struct argp_state *state, int start, int passed) {
  for (int i = start; i < state->next; i++) {
    char *word = state->argv[i], **first = state->argv + i - passed;
    memmove(first + 1, first, passed * sizeof *first);
    *first = word;
  }
}

// Sends all options, and leaves the state at the first argument that has not been sent.
static error_t send_options(struct argp_state *state) {
  int passed = 0;
  error_t error = 0;
  while (!error && !state->quoted && state->next < state->argc) {
    int start = state->next;
    char *word = state->argv[start];
    int is_argument = word[0] != '-' || !word[1];
    if (is_argument && state->flags & ARGP_IN_ORDER) {
      error = send_argument(state);
      continue;
    }
    if (is_argument && state->flags & ARGP_NO_ARGS)
      break;
    state->next++;
    if (is_argument) {
      passed++;
      continue;
    }
    if (!strcmp(word, "--"))
      state->quoted = state->next - passed;
    else
      error = word[1] == '-' ? long_option(state, word) : short_options(state, word);
    move_before(state, start, passed);
  }
  state->next -= passed;
  return error;
}

static error_t send_words(struct argp_state *state, int *end) {
  error_t error = send_options(state);
  while (!error && !(state->flags & ARGP_NO_ARGS) && state->next < state->argc)
    error = send_argument(state);
  if (error && error != ARGP_ERR_UNKNOWN)
    return error;
  if (end)
    *end = state->next;
  if (state->next < state->argc)
    return end ? 0 : reject(state, "too many arguments, from", state->argv[state->next]);
  error = state->arg_num ? 0 : notify(state, ARGP_KEY_NO_ARGS);
  return error ? error : notify(state, ARGP_KEY_END);
}

__OCLSIM_REPLACEABLE error_t argp_parse(const struct argp *argp, int argc, char **argv, unsigned flags, int *end, void *input) {
  static const struct argp no_parser;
  if (!argp)
    argp = &no_parser;
  if (argp->children && argp->children->argp)
    __oclsim_refuse("argp_parse with child parsers");
  if (flags & ARGP_LONG_ONLY)
    __oclsim_refuse("argp_parse with ARGP_LONG_ONLY");
  struct argp_state state = {
      .root_argp = argp, .argc = argc, .argv = argv, .flags = flags, .input = input,
      .name = "", .err_stream = stderr, .out_stream = stdout,
  };
  if (argc > 0 && !(flags & ARGP_PARSE_ARGV0)) {
    char *slash = strrchr(argv[0], '/');
    state.name = slash ? slash + 1 : argv[0];
    state.next = 1;
  }
  error_t error = notify(&state, ARGP_KEY_INIT);
  if (!error)
    error = send_words(&state, end);
  if (error)
    notify(&state, ARGP_KEY_ERROR);
  else
    error = notify(&state, ARGP_KEY_SUCCESS);
  notify(&state, ARGP_KEY_FINI);
  return error;
}
