/* The program has the first bank of flash, and the weights the second. The stack is in the DTCM, which
   needs no cache. */
MEMORY
{
  FLASH : ORIGIN = 0x08000000, LENGTH = 1M
  RAM   : ORIGIN = 0x20000000, LENGTH = 128K
}
