//! The firmware on a Nucleo-H743ZI or H743ZI2, at 400 MHz. **It has never been run.**
//!
//! The serial line is the ST-LINK's virtual COM port. The blue button cuts a search short.

#![no_std]
#![no_main]

mod flash;

use cortex_m::peripheral::{DWT, SCB};
use embassy_stm32::gpio::{Input, Pull};
use embassy_stm32::mode::Blocking;
use embassy_stm32::rcc::{
    AHBPrescaler, APBPrescaler, Pll, PllDiv, PllMul, PllPreDiv, PllSource, Sysclk, VoltageScale,
};
use embassy_stm32::{Config, usart};
use sheshbesh_bare::{Counter, Serial, Uart, footprint};
use sheshbesh_firmware::protocol::{Footprint, Unit};
use sheshbesh_firmware::{Board, serve};

use flash::SecondBank;

struct Nucleo {
    button: Input<'static>,
    cycles: Counter,
}

impl Board for Nucleo {
    const NAME: &str = "Cortex-M7, Nucleo-H743ZI";
    const UNIT: Unit = Unit::Cycles;

    /// The counter wraps every 10 seconds. A backgammon search reads it far more often, but a longer
    /// one in another game is reported too short.
    fn clock(&mut self) -> u64 {
        self.cycles.advance(DWT::cycle_count())
    }

    fn footprint(&self) -> Footprint {
        footprint()
    }

    fn is_cancelled(&mut self) -> bool {
        self.button.is_high()
    }
}

struct VirtualCom(usart::Uart<'static, Blocking>);

impl Uart for VirtualCom {
    fn receive(&mut self) -> Option<u8> {
        let mut byte = [0];
        self.0.blocking_read(&mut byte).ok().map(|()| byte[0])
    }

    fn send(&mut self, byte: u8) {
        // Sending has no way to fail.
        _ = self.0.blocking_write(&[byte]);
    }
}

/// 400 MHz from the internal 64, which every revision of the chip and of the board can do.
fn clocks() -> Config {
    let mut config = Config::default();
    config.rcc.pll1 = Some(Pll {
        source: PllSource::HSI,
        prediv: PllPreDiv::DIV4,
        mul: PllMul::MUL50,
        fracn: None,
        divp: Some(PllDiv::DIV2),
        divq: None,
        divr: None,
    });
    config.rcc.sys = Sysclk::PLL1_P;
    config.rcc.voltage_scale = VoltageScale::Scale1;
    // At that voltage the bus may have 200 MHz, and each peripheral bus 100.
    config.rcc.ahb_pre = AHBPrescaler::DIV2;
    config.rcc.apb1_pre = APBPrescaler::DIV2;
    config.rcc.apb2_pre = APBPrescaler::DIV2;
    config.rcc.apb3_pre = APBPrescaler::DIV2;
    config.rcc.apb4_pre = APBPrescaler::DIV2;
    config
}

#[cortex_m_rt::entry]
fn main() -> ! {
    let mut core = cortex_m::Peripherals::take().expect("nothing has taken them");
    let chip = embassy_stm32::init(clocks());
    core.SCB.enable_icache();
    core.SCB.enable_dcache(&mut core.CPUID);
    core.DCB.enable_trace();
    DWT::unlock();
    core.DWT.enable_cycle_counter();

    // 115,200 baud, 8 data bits, no parity and one stop bit.
    let line = usart::Config::default();
    let uart = usart::Uart::new_blocking(chip.USART3, chip.PD9, chip.PD8, line);
    let serial = Serial(VirtualCom(uart.expect("the clock allows that speed")));
    let button = Input::new(chip.PC13, Pull::Down);
    let flash = SecondBank::new(chip.FLASH, core.SCB);
    serve(serial, flash, Nucleo { button, cycles: Counter::default() });
    SCB::sys_reset()
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    SCB::sys_reset()
}
