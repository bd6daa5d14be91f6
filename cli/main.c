// Reads the command line. The flags come from the generator, which has them from the templates.
#include "cli/commands.h"
#include "runtime/error.h"

#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_FLAGS = 256, HELP = 0, VERSION = 1 };

struct line {
    struct record names; // what `options` point into
    struct option options[MOST_FLAGS + 1];
    struct record flags;
    bool given[MOST_FLAGS];
};

int report(int status)
{
    if (status)
        fprintf(stderr, "primgen: %s\n", prim_error());
    return !status ? EXIT_SUCCESS : status <= PRIM_ERROR_REQUEST ? EXIT_WRONG_CALL : EXIT_FAILURE;
}

int ask(const char *verb, const struct record *pairs, struct record *answer)
{
    struct record question = {.failed = pairs->failed};
    record_pair(&question, "verb", verb);
    record_append(&question, pairs->bytes, pairs->size);
    const int status = ask_generator(&question, answer);
    record_free(&question);
    return report(status);
}

// Prints the generator's answer, and frees the question.
static int show(const char *verb, struct record *pairs)
{
    struct record answer = {0};
    const int status = ask(verb, pairs, &answer);
    if (!status)
        fputs(answer.bytes, stdout);
    record_free(&answer);
    record_free(pairs);
    return status;
}

static int help(const char *kind, const char *topic)
{
    struct record pairs = {0};
    record_pair(&pairs, kind, topic);
    return show("help", &pairs);
}

static int refuse_flag(const struct line *line, char *word)
{
    struct record pairs = {0};
    const bool valued = strchr(word, '=');
    word[strcspn(word, "=")] = 0;
    for (const struct option *option = line->options; option->name; option++)
        if (!strncmp(word, "--", 2) && !strcmp(word + 2, option->name))
            return report(fail(PRIM_ERROR_REQUEST, valued ? "%s takes no value" : "%s needs a value", word));
    record_pair(&pairs, "flag", word);
    for (const struct option *option = line->options; option->name; option++) {
        record_string(&pairs, "");
        record_format(&pairs, "--%s", option->name);
    }
    return show("unknown", &pairs);
}

static int read_flags(struct line *line, int count, char **words)
{
    const int status = ask("flags", &line->flags, &line->names);
    if (status)
        return status;
    line->options[HELP] = (struct option){.name = "help"};
    line->options[VERSION] = (struct option){.name = "version"};
    struct reader reader = reader_of(&line->names);
    for (struct option *option = line->options + 2; reader.at < reader.end && option < line->options + MOST_FLAGS;
         option++) {
        option->name = reader_string(&reader);
        option->has_arg = reader_number(&reader, 0, 1) ? required_argument : no_argument;
    }

    opterr = 0;
    for (int index = HELP, found; (found = getopt_long(count, words, "h", line->options, &index)) != -1; index = HELP) {
        if (found == '?') {
            const bool cluster = optopt && optind < count && words[optind][0] == '-' && words[optind][1] == optopt;
            return refuse_flag(line, words[cluster ? optind : optind - 1]);
        }
        // A shortened flag would change its meaning when a template gains an option.
        char *word = words[optind - (optarg && optarg == words[optind - 1] ? 2 : 1)];
        if (!found && strcspn(word + 2, "=") != strlen(line->options[index].name))
            return refuse_flag(line, word);
        if (line->given[index])
            return report(
                fail(PRIM_ERROR_REQUEST, "--%s is given twice; a list takes commas", line->options[index].name));
        line->given[index] = true;
        if (index > VERSION)
            record_pair(&line->flags, line->options[index].name, optarg ? optarg : "");
    }
    return EXIT_SUCCESS;
}

static int dispatch(const struct line *line, int count, char **words)
{
    static const char *const commands[] = {"compile", "list", "help", "devices", "cache"};
    const char *command = count ? words[0] : "";
    const bool asks_help = line->given[HELP] || !strcmp(command, "help");
    if (line->given[VERSION])
        return printf("primgen %s\n", prim_version()) < 0;
    if (asks_help && count == 2 && !line->given[HELP])
        return help(strcmp(words[1], "reference") ? "primitive" : "page", words[1]);
    if (asks_help)
        return help("page", "usage");
    if (!strcmp(command, "cache") && count == 2 && !strcmp(words[1], "clear") && !line->flags.size)
        return command_cache(true);
    if (count > 1)
        return report(fail(PRIM_ERROR_REQUEST, "unexpected '%s' after '%s'; see primgen --help", words[1], command));
    if (!strcmp(command, "compile"))
        return command_compile(&line->flags);

    const bool plain = !strcmp(command, "list") || !strcmp(command, "devices") || !strcmp(command, "cache");
    if (plain && line->flags.size)
        return report(
            fail(PRIM_ERROR_REQUEST, "%s takes no flags; for a folder of that name, write ./%s", command, command));
    if (plain)
        return *command == 'l' ? help("page", "list") : *command == 'd' ? command_devices() : command_cache(false);
    if (line->flags.size || !count)
        return command_generate(&line->flags, count ? command : "out");

    struct record pairs = {0};
    record_pair(&pairs, "command", command);
    for (int index = 0; index < COUNT_OF(commands); index++)
        record_pair(&pairs, "", commands[index]);
    record_pair(&pairs, "", "or --type=T to generate");
    return show("unknown", &pairs);
}

int main(int count, char **words)
{
    struct line line = {0};
    int status = read_flags(&line, count, words);
    status = status ? status : dispatch(&line, count - optind, words + optind);
    record_free(&line.names);
    record_free(&line.flags);
    if (fflush(stdout) && !status)
        return report(fail(PRIM_ERROR_DEVICE, "cannot write to standard output"));
    return status;
}
