//! Copying and clearing memory, on a Cortex-M3 or later. Rust's own routines go a word at a time and
//! take 3 KiB, and would be an eighth of a search.

core::arch::global_asm!(
    ".macro routine name
        .global \\name
        .thumb_func
        \\name:
    .endm
    .section .text.copy, \"ax\"

    routine __aeabi_memcpy8
    routine __aeabi_memcpy4
        subs r2, #32
        blo 2f
        push {{r4-r9}}
    1:  ldm r1!, {{r3-r9, r12}}
        stm r0!, {{r3-r9, r12}}
        subs r2, #32
        bhs 1b
        pop {{r4-r9}}
    2:  adds r2, #32
    // A single word need not be aligned.
    routine __aeabi_memcpy
        b 4f
    3:  ldr r3, [r1], #4
        str r3, [r0], #4
    4:  subs r2, #4
        bhs 3b
        adds r2, #4
        b 6f
    5:  ldrb r3, [r1], #1
        strb r3, [r0], #1
    6:  subs r2, #1
        bhs 5b
        bx lr

    routine __aeabi_memmove8
    routine __aeabi_memmove4
    routine __aeabi_memmove
        cmp r0, r1
        bls 4b
        b 8f
    7:  ldrb r3, [r1, r2]
        strb r3, [r0, r2]
    8:  subs r2, #1
        bhs 7b
        bx lr

    routine __aeabi_memclr8
    routine __aeabi_memclr4
        movs r2, #0
        b 2f
    1:  strd r2, r2, [r0], #8
    2:  subs r1, #8
        bhs 1b
        adds r1, #8
    routine __aeabi_memclr
        movs r2, #0
    routine __aeabi_memset8
    routine __aeabi_memset4
    routine __aeabi_memset
        b 4f
    3:  strb r2, [r0], #1
    4:  subs r1, #1
        bhs 3b
        bx lr"
);
