/* For cc65: time spread thinly over its library, which makes much code to translate. */

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define ACCOUNTS 30
#define NAME_LENGTH 6
#define LETTERS 26

struct account {
    char *name;
    long balance;
};

static struct account accounts[ACCOUNTS];
static char text[40];

static void open_account(struct account *account)
{
    unsigned char place;
    for (place = 0; place < NAME_LENGTH; ++place) {
        text[place] = 'a' + rand() % LETTERS;
    }
    text[0] = toupper(text[0]);
    sprintf(text + NAME_LENGTH, " %ld", (long)rand() * rand() / 1000);
    account->name = strdup(strtok(text, " "));
    account->balance = strtol(strtok(NULL, " "), NULL, 10);
}

static int by_name(const void *left, const void *right)
{
    return strcmp(((const struct account *)left)->name, ((const struct account *)right)->name);
}

void main(void)
{
    struct account *account;
    long interest;
    for (;;) {
        for (account = accounts; account < accounts + ACCOUNTS; ++account) {
            open_account(account);
        }
        qsort(accounts, ACCOUNTS, sizeof *accounts, by_name);
        interest = 0;
        for (account = accounts; account < accounts + ACCOUNTS; ++account) {
            interest += account->balance * 3 / 100;
            free(account->name);
        }
        printf("%10ld\n", interest);
    }
}
